"""The catalogue of modified seats. Each plays honestly until its moment, and then cheats once.

    forged = cheat.forge(seat, honest_body, history)   # Bytes to sign instead, or None: not now.

`history` holds the entries of the closed rounds, oldest first. The seat's ledger must stand at the
round being written. A cheat that is not `sure` needs the right cards, or another seat's entry in
the open round, and its moment may never come: mount it on every seat, or try another table.

The cheats on changes by agreement forge notices and not entries, and are in `change_cheats.py`:
`change_in_the_middle_of_a_deal` for a redeal, `new_match_that_nobody_agreed_to` to lose a debt, and
`voting_a_person_off` and `going_on_with_its_own_bot` to take a seat from another.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from p2pcards.crypto.deck import starting_deck
from p2pcards.crypto.group import BASE, IDENTITY, ORDER, add, subtract, to_int, total
from p2pcards.crypto.keys import new_secret, prove_key
from p2pcards.crypto.shares import prove_shares
from p2pcards.crypto.shuffle import prepare_order, shuffle
from p2pcards.crypto.void import prove_void
from p2pcards.games.base import Act
from p2pcards.table.codec import decode_any, encode, pack
from p2pcards.table.entries import (
    Body,
    DealKey,
    Entry,
    Seal,
    Shares,
    Shuffle,
    Stop,
    Turn,
    VoidClaim,
)
from p2pcards.table.seat import Seat

ORDER_TWO = (2**255 - 20).to_bytes(32, "little")
"""The point (0, -1)."""


@dataclass(frozen=True)
class Cheat:
    name: str
    fault: str
    """The key of the phrase that every honest seat gives as the reason."""
    kind: object
    """The class of the honest body that it replaces, or a union of them."""
    forge: Callable[[Seat, Body, Sequence[Entry]], bytes | None]
    game: str = "napoleon"
    options: Mapping[str, object] = field(default_factory=dict)
    players: int = 3
    sure: bool = True
    """Its moment comes to every seat by the end of the first deal."""

    @property
    def terms(self):
        """Equal for the cheats that can be tried at one table."""
        return self.game, tuple(self.options.items()), self.players


CHEATS: dict[str, Cheat] = {}


def _cheat(fault, kind, name=None, **needs):
    """Lists a function that, given an honest body of that kind, may give a body or bytes."""

    def enter(alter):
        def forge(seat, honest, history):
            forged = alter(seat, honest, history) if isinstance(honest, kind) else None
            return forged if isinstance(forged, bytes | None) else encode(forged)

        called = name or alter.__name__
        CHEATS[called] = Cheat(called, f"faults.{fault}", kind, forge, **needs)
        return alter

    return enter


def _context(seat):
    return seat.ledger.context(seat.author)


def _bodies(entries, kind):
    bodies = ((entry.author, decode_any(Body, entry.body)) for entry in entries)
    return [(author, body) for author, body in bodies if isinstance(body, kind)]


def _open_entries(seat):
    return [checked.entry for checked in seat.ledger.open.values()]


def _hand(seat):
    """Faces by slot."""
    deal = seat.ledger.deal
    faces = seat.faces(deal)
    return {slot: faces[slot] for slot in deal.hand(seat.author)}


# Keys.


@_cheat("key", DealKey)
def key_with_no_valid_proof(seat, honest, history):
    return replace(honest, proof=prove_key(_context(seat), new_secret()))


@_cheat("key", DealKey, sure=False)
def key_that_cancels_the_others(seat, honest, history):
    others = [body.key for _, body in _bodies(_open_entries(seat), DealKey)]
    return replace(honest, key=subtract(honest.key, total(others))) if others else None


@_cheat("key", DealKey)
def key_copied_from_another_seat(seat, honest, history):
    keys = _bodies([*history, *_open_entries(seat)], DealKey)
    return next((body for author, body in reversed(keys) if author != seat.author), None)


@_cheat("key", DealKey)
def key_copied_from_another_deal(seat, honest, history):
    return next((body for author, body in _bodies(history, DealKey) if author == seat.author), None)


# Shuffles.


def _shuffled(seat, deck, order, context=None):
    key = seat.ledger.deal.key
    return Shuffle(*shuffle(context or _context(seat), key, deck, prepare_order(order, key)))


@_cheat("shuffle", Shuffle)
def shuffle_that_doubles_a_card(seat, honest, history):
    deck = seat.ledger.deal.deck
    return _shuffled(seat, deck, [1, *range(1, len(deck))])


@_cheat("shuffle", Shuffle)
def shuffle_that_drops_a_card(seat, honest, history):
    deck = seat.ledger.deal.deck[:-1]
    return _shuffled(seat, deck, range(len(deck)))


@_cheat("shuffle", Shuffle)
def shuffle_that_replaces_a_card(seat, honest, history):
    deal = seat.ledger.deal
    deck = (*starting_deck(deal.pack[-1:], deal.key), *deal.deck[1:])
    return _shuffled(seat, deck, range(len(deck)))


@_cheat("shuffle", Shuffle)
def shuffle_copied_from_another_seat(seat, honest, history):
    shuffles = reversed(_bodies(history, Shuffle))
    return next((body for author, body in shuffles if author != seat.author), None)


@_cheat("shuffle", Shuffle)
def shuffle_copied_from_another_deal(seat, honest, history):
    return next((body for author, body in _bodies(history, Shuffle) if author == seat.author), None)


# Shares.


def _spoilt(shares):
    return replace(shares, shares=(*shares.shares[:-1], add(shares.shares[-1], BASE)))


@_cheat("share", Shares)
def wrong_share(seat, honest, history):
    return _spoilt(honest)


@_cheat("share", Shares)
def shares_under_another_key(seat, honest, history):
    masked = [seat.ledger.deal.deck[slot] for slot in honest.slots]
    return Shares(honest.slots, *prove_shares(_context(seat), new_secret(), masked))


@_cheat("share_slots", Shares)
def share_withheld(seat, honest, history):
    return seat.shares(honest.slots[1:]) if len(honest.slots) > 1 else None


@_cheat("share_slots", Shares)
def shares_of_other_slots(seat, honest, history):
    return seat.shares([slot + 1 for slot in honest.slots])


@_cheat("share", Turn)
def card_played_with_a_wrong_share(seat, honest, history):
    return honest.shown and replace(honest, shown=_spoilt(honest.shown))


@_cheat("share_slots", Turn)
def card_played_with_no_share(seat, honest, history):
    return honest.shown and replace(honest, shown=None)


# True statements, with proofs that were made for another place.


def _list_misplaced_proofs(place, move):
    @_cheat("key", DealKey, f"key_proof_from_another_{place}")
    def _(seat, honest, history):
        return replace(honest, proof=prove_key(move(_context(seat)), seat.secret.scalar))

    @_cheat("shuffle", Shuffle, f"shuffle_proof_from_another_{place}")
    def _(seat, honest, history):
        deck = seat.ledger.deal.deck
        return _shuffled(seat, deck, range(len(deck)), move(_context(seat)))

    @_cheat("share", Shares, f"share_proof_from_another_{place}")
    def _(seat, honest, history):
        masked = [seat.ledger.deal.deck[slot] for slot in honest.slots]
        return Shares(honest.slots, *prove_shares(move(_context(seat)), seat.secret.scalar, masked))

    @_cheat("void", Turn, f"void_proof_from_another_{place}", sure=False)
    def _(seat, honest, history):
        if claim := honest.void:
            return replace(
                honest, void=_claim(seat, claim.cards, claim.slots, move(_context(seat)))
            )
        return None


_list_misplaced_proofs("seat", lambda context: replace(context, seat=context.seat ^ 1))
_list_misplaced_proofs("round", lambda context: replace(context, round=context.round + 1))
_list_misplaced_proofs("table", lambda context: replace(context, table=context.table[::-1]))


# Points and numbers that are not in the group.


def _list_bad_point(called, spoil):
    @_cheat("malformed", DealKey, f"{called}_as_key")
    def _(seat, honest, history):
        return replace(honest, key=spoil(honest.key))

    @_cheat("malformed", Shuffle, f"{called}_in_the_deck")
    def _(seat, honest, history):
        top, *rest = honest.deck
        return replace(honest, deck=(replace(top, a=spoil(top.a)), *rest))

    @_cheat("malformed", Shares, f"{called}_as_share")
    def _(seat, honest, history):
        return replace(honest, shares=(spoil(honest.shares[0]), *honest.shares[1:]))


_list_bad_point("identity", lambda point: IDENTITY)
_list_bad_point("small_order_point", lambda point: ORDER_TWO)
_list_bad_point("mixed_order_point", lambda point: add(point, ORDER_TWO))


@_cheat("malformed", DealKey)
def scalar_out_of_range(seat, honest, history):
    response = (to_int(honest.proof.response) + ORDER).to_bytes(32, "little")
    return replace(honest, proof=replace(honest.proof, response=response))


@_cheat("key", DealKey)
def proof_of_zeros(seat, honest, history):
    return replace(honest, proof=replace(honest.proof, challenge=bytes(32), response=bytes(32)))


# Bodies that cannot be read, or are not what the round calls for.


@_cheat("malformed", DealKey)
def undecodable_body(seat, honest, history):
    return b"\xc1 not msgpack"


@_cheat("malformed", Shuffle)
def body_with_a_byte_to_spare(seat, honest, history):
    return encode(honest) + b"\x00"


@_cheat("malformed", Shares)
def body_in_a_longer_form(seat, honest, history):
    """The same array, with its length in two bytes."""
    body = encode(honest)
    return b"\xdc\x00" + bytes([body[0] & 15]) + body[1:]


@_cheat("malformed", Turn)
def body_of_an_unknown_kind(seat, honest, history):
    return pack("win")


@_cheat("wrong_kind", DealKey)
def seal_in_place_of_a_key(seat, honest, history):
    return Seal()


@_cheat("wrong_kind", Shuffle)
def shares_in_place_of_a_shuffle(seat, honest, history):
    return seat.shares([0])


@_cheat("wrong_kind", Turn)
def stop_in_the_middle_of_a_deal(seat, honest, history):
    return Stop()


# Moves.


def _playing(seat, verb, slots):
    """With true shares for the hidden ones, and no void proof."""
    hidden = [slot for slot in slots if slot not in seat.ledger.deal.faces]
    return Turn(verb, None, tuple(slots), seat.shares(hidden) if hidden else None, None)


@_cheat("slot_not_held", Turn)
def play_of_anothers_slot(seat, honest, history):
    theirs = seat.ledger.deal.hand((seat.author + 1) % len(seat.ledger.everyone))
    return _playing(seat, "play", theirs[:1]) if honest.verb == "play" and theirs else None


@_cheat("slot_not_held", Turn)
def play_from_the_stock(seat, honest, history):
    stock = seat.ledger.deal.state.stock
    return _playing(seat, "play", stock[:1]) if honest.verb == "play" else None


@_cheat("slot_twice", Turn)
def one_slot_twice_in_a_move(seat, honest, history):
    return _playing(seat, honest.verb, honest.slots * 2) if honest.slots else None


@_cheat("illegal_move", Turn, sure=False)
def play_of_a_card_played_before(seat, honest, history):
    played = [
        body.slots
        for author, body in _bodies([e for e in history if e.round > seat.ledger.deal.round], Turn)
        if author == seat.author and body.verb == "play"
    ]
    return _playing(seat, "play", played[0]) if played else None


@_cheat("illegal_move", Turn, game="vnavalku", players=2)
def beat_that_does_not_beat(seat, honest, history):
    sight = seat.sight()
    if "beat" not in sight.state.verbs:
        return None
    top = sight.faces[sight.state.pile[-1]]
    weak = [slot for slot, card in _hand(seat).items() if not card.beats(top, sight.trump)]
    return _playing(seat, "beat", weak[:1]) if weak else None


@_cheat("illegal_move", Turn, sure=False)
def bid_that_does_not_rise(seat, honest, history):
    state = seat.ledger.deal.state
    return Turn("bid", state.bid, (), None, None) if "bid" in state.verbs and state.bid else None


@_cheat("illegal_move", Turn)
def bid_of_six(seat, honest, history):
    return Turn("bid", 6, (), None, None)


@_cheat(
    "illegal_move",
    Turn,
    game="perevodnoy",
    options={"show_trump": True, "pack": 24, "first": "left"},
    sure=False,
)
def show_of_a_card_that_is_no_trump(seat, honest, history):
    """The card could be laid down to transfer, so its suit is all that is wrong."""
    sight = seat.sight()
    laid = [move.cards[0] for move in sight.state.legal(sight.faces) if move.verb == "transfer"]
    plain = [s for s, card in _hand(seat).items() if card in laid and card.suit is not sight.trump]
    return _playing(seat, "show", plain[:1]) if plain else None


@_cheat(
    "wrong_kind",
    Shares | Turn,
    game="podkidnoy",
    options={"teams": True, "partners": "chosen", "first": "left"},
    players=4,
    sure=False,
)
def throw_in_by_the_defenders_partner(seat, honest, history):
    """Comes after the opponents' passes, where without teams this seat would be asked next.

    At a team table those passes have ended the bout, and the seat owes shares for the drawing.
    """
    if isinstance(honest, Turn) and honest.verb == "attack":
        return None
    if [body.verb for _, body in _bodies(history[-2:], Turn)] != ["pass", "pass"]:
        return None
    ranks, defender = set(), None
    for author, body in reversed(_bodies(history, Turn)):
        ranks |= {seat.ledger.deal.faces[slot].rank for slot in body.slots}
        defender = author if body.verb in ("beat", "take") else defender
        if body.verb == "attack":
            break
    # The cards that the seat is now drawing have no faces yet.
    faces, hand = seat.faces(seat.ledger.deal), seat.ledger.deal.hand(seat.author)
    fitting = [slot for slot in hand if slot in faces and faces[slot].rank in ranks]
    is_partner = seat.author == (defender + 2) % 4
    return _playing(seat, "add", fitting[:1]) if is_partner and fitting else None


# Moves that are illegal only because of hidden cards.


def _claim(seat, cards, slots, context=None):
    deal, hand = seat.ledger.deal, _hand(seat)
    held, faces = [deal.peeled(slot, seat.author) for slot in slots], [hand[s] for s in slots]
    proof = prove_void(
        context or _context(seat), seat.secret.scalar, held, faces, deal.all_but(cards)
    )
    return VoidClaim(tuple(cards), tuple(slots), proof)


@_cheat("needless_void", Turn)
def needless_void_proof(seat, honest, history):
    return None if honest.void else replace(honest, void=_claim(seat, (), [*_hand(seat)]))


def _breaking(rule):
    """Finds a play whose first broken void is that rule's."""

    def find(seat, honest):
        sight, hand = seat.sight(), _hand(seat)
        for slot in hand if honest.verb == "play" else ():
            act = Act("play", (slot,))
            voids = sight.state.voids(act, sight.faces)
            broken = [void.rule.key for void in voids if not void.cards.isdisjoint(hand.values())]
            if broken[:1] == [rule]:
                return act
        return None

    return find


def _denying_the_lowest_trump(seat, honest):
    return Act("lack") if honest.verb == "show" and honest.shown else None


def _calling_a_redeal(seat, honest):
    sight = seat.sight()
    has_trump = any(card.suit is sight.trump for card in sight.hand)
    # A trump that has been shown gives the lie away with no proof.
    shown = sight.state.shown.intersection(_hand(seat))
    return Act("redeal") if "redeal" in sight.state.verbs and has_trump and not shown else None


def _list_lies(called, find, **needs):
    def listed(how):
        def enter(reclaim):
            @_cheat("void", Turn, f"{called}_{how}", sure=False, **needs)
            def _(seat, honest, history):
                if act := find(seat, honest):
                    lie = seat.proved(act)
                    return replace(lie, void=reclaim(seat, lie.void))
                return None

        return enter

    def lacked(seat, claim):
        """A set that the seat does lack, as near to the right one as can be."""
        held = _hand(seat).values()
        spare = [card for card in seat.ledger.deal.pack if card not in held]
        return [card for card in claim.cards if card not in held] or spare[:1]

    listed("with_no_proof")(lambda seat, claim: None)
    listed("with_a_false_proof")(lambda seat, claim: claim)

    @listed("with_a_proof_for_another_set")
    def _(seat, claim):
        return _claim(seat, lacked(seat, claim), claim.slots)

    @listed("with_a_relabelled_proof")
    def _(seat, claim):
        return replace(claim, proof=_claim(seat, lacked(seat, claim), claim.slots).proof)

    @listed("with_a_proof_for_fewer_slots")
    def _(seat, claim):
        hand = _hand(seat)
        return _claim(seat, claim.cards, [s for s in claim.slots if hand[s] not in claim.cards])


_list_lies("revoke", _breaking("games.must_follow_suit"))
_list_lies("failure_to_trump", _breaking("games.must_trump"))
_list_lies("hidden_lowest_trump", _denying_the_lowest_trump, game="podkidnoy")
_list_lies("false_redeal", _calling_a_redeal, game="navalka")
