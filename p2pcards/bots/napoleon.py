"""How the bots play Napoleon."""

import random
from collections.abc import Iterator, Sequence
from typing import Final

from p2pcards.bots.search import Search, acts_of, unseen
from p2pcards.bots.tactics import PASS, Tactics, beaters, cheapest_first
from p2pcards.cards import RANKS, SUITS, Card, Suit
from p2pcards.games.base import Act, Faces, Move, Slot
from p2pcards.games.napoleon import PACK, TRICKS, NapoleonState, trick_taker

_ACE: Final = RANKS.index("A")
_KEEP: Final = Act("keep")

_HOPE: Final = 0.5
"""Easy bids a trick when it lacks no more than this of it."""
_AUCTION_WORK: Final = 10_000
"""Nearly all the gain over easy is made here."""
_PLAY_WORK: Final = 800
_REACH: Final = 1.6
"""Strong tries the bids that are within this of its likely tricks."""
_REDEALS: Final = 8
"""How many deals are sampled in search of one that explains the declarer's bid."""


def _weight(state: NapoleonState, move: Move) -> float:
    """With even weights nearly every auction would end at five."""
    if move.verb == "bid":
        return 0.3 ** (move.number or 0)
    return {"napoleon": 0.002, "mine": 0.3}.get(move.verb, 1)


def _likely_tricks(hand: Sequence[Card], trump: Suit, players: int) -> float:
    """A card counts by the chance that no higher one of its suit was dealt to another player."""
    undealt = 1 - TRICKS * (players - 1) / (PACK - TRICKS)
    tricks = 0.0
    for card in hand:
        above = sum(other.suit is card.suit and other > card for other in hand)
        chance = undealt ** (_ACE - card.rank - above)
        if card.suit is trump:
            # The higher trumps, led first, draw those of the others.
            tricks += 1 - (1 - chance) * (1 - undealt / 2) ** (above * above)
        else:
            tricks += chance * (0.4 + undealt / 2)
    return tricks


def _best_suit(hand: Sequence[Card], players: int) -> Suit:
    held = [suit for suit in SUITS if any(card.suit is suit for card in hand)]
    return max(held, key=lambda suit: _likely_tricks(hand, suit, players))


def _easy(state: NapoleonState, faces: Faces) -> Act:
    if state.trump is not None:
        return _play(state, faces)
    cards = [faces[slot] for slot in state.hands[state.to_move or 0]]
    trump = _best_suit(cards, len(state.hands))
    hand = cheapest_first(state, faces, trump)
    if state.phase == "auction":
        return _call(state, _likely_tricks(cards, trump, len(state.hands)))
    if state.phase == "exchange":
        worst = faces[hand[0]]
        return _KEEP if worst.suit is trump or worst.rank == _ACE else Act("swap", (hand[0],))
    return Act("play", (hand[-1],))


def _call(state: NapoleonState, likely: float) -> Act:
    tricks = int(likely + _HOPE)
    if tricks == TRICKS and not state.napoleon:
        return Act("napoleon")
    if tricks > state.bid or not state.bid:
        return Act("bid", number=max(tricks, 1))
    return Act("mine") if tricks == state.bid and state.to_move == state.dealer else PASS


def _play(state: NapoleonState, faces: Faces) -> Act:
    """The declarer leads from the top. Everyone takes a trick from the other side if they can."""
    hand = cheapest_first(state, faces, state.trump)
    declaring = state.to_move == state.declarer
    if not state.trick:
        plain = [slot for slot in hand if faces[slot].suit is not state.trump]
        return Act("play", ((hand if declaring else plain or hand)[-1],))
    led = state.trick[0].card.suit
    playable = (
        [slot for slot in hand if faces[slot].suit is led]
        or [slot for slot in hand if faces[slot].suit is state.trump]
        or hand
    )
    best = trick_taker(state.trick, state.trump)
    winners = [slot for slot in playable if faces[slot] in beaters(state.trump)[best.card]]
    if winners and (declaring or best.seat == state.declarer):
        return Act("play", (winners[0],))
    if winners and all(played.seat != state.declarer for played in state.trick):
        return Act("play", (winners[-1],))
    return Act("play", (playable[0],))


def _strong(state: NapoleonState, faces: Faces, rng: random.Random) -> Act:
    seat = state.to_move or 0

    def gain(over: NapoleonState, dealt: Faces) -> int:
        """With a share of the pot. In whole numbers, since the pot may outgrow a float."""
        assert over.outcome
        return over.outcome.payments[seat] * len(over.hands) + over.outcome.pot

    moves, work = state.legal(faces), _PLAY_WORK
    if state.phase == "auction":
        moves, work = _calls_worth_trying(state, faces), _AUCTION_WORK
    search = Search(habit=_easy, worth=gain, far_enough=lambda later: False, work=work)
    acts = [_easy(state, faces), *acts_of(moves, faces)]
    return search.best(state, acts, likely_deals(state, faces, rng))


def _calls_worth_trying(state: NapoleonState, faces: Faces) -> list[Move]:
    cards, players = [faces[slot] for slot in state.hands[state.to_move or 0]], len(state.hands)
    likely = _likely_tricks(cards, _best_suit(cards, players), players)
    promises = {"mine": state.bid, "napoleon": TRICKS}
    return [
        move
        for move in state.legal(faces)
        if move.verb == "pass" or -1 < (move.number or promises[move.verb]) - likely < _REACH
    ]


def likely_deals(state: NapoleonState, faces: Faces, rng: random.Random) -> Iterator[Faces]:
    """Deals in which nobody holds a suit that they have shown to lack."""
    slots, cards = unseen(faces, PACK)
    voids = _voids(state)
    barred = {slot: voids[seat] for seat, hand in enumerate(state.hands) for slot in hand}
    # The choosiest slots go first, and the stock takes what is left.
    slots.sort(key=lambda slot: -len(barred.get(slot, ())))
    while True:
        for _ in range(_REDEALS):
            rng.shuffle(cards)
            holders: dict[Card, Slot] = {}
            for slot in slots:
                if barred.get(slot):
                    _find_card(slot, cards, barred, holders, set())
            free = [card for card in cards if card not in holders]
            rng.shuffle(free)
            dealt = {**faces, **{slot: card for card, slot in holders.items()}}
            dealt.update(zip(slots[len(holders) :], free, strict=True))
            if _explains_bid(state, dealt):
                break
        yield dealt


def _voids(state: NapoleonState) -> list[set[Suit | None]]:
    voids: list[set[Suit | None]] = [set() for _ in state.hands]
    for trick in (*state.tricks, state.trick):
        for played in trick:
            if played.card.suit is not trick[0].card.suit:
                voids[played.seat] |= {trick[0].card.suit, state.trump} - {played.card.suit}
    return voids


def _find_card(
    slot: Slot,
    cards: list[Card],
    barred: dict[Slot, set[Suit | None]],
    holders: dict[Card, Slot],
    tried: set[Card],
) -> bool:
    """Gives the slot a free card, or else one whose holder can find another."""
    allowed = [card for card in cards if card.suit not in barred[slot]]
    for card in sorted(allowed, key=holders.__contains__):
        if card not in tried:
            tried.add(card)
            if card not in holders or _find_card(holders[card], cards, barred, holders, tried):
                holders[card] = slot
                return True
    return False


def _explains_bid(state: NapoleonState, faces: Faces) -> bool:
    """Whether the declarer's cards are near enough to the bid. The first bid may be forced."""
    if state.bid < 2 or state.declarer == state.to_move:
        return True
    cards = [faces[slot] for slot in state.hands[state.declarer]]
    for trick in (*state.tricks, state.trick):
        cards += [played.card for played in trick if played.seat == state.declarer]
    trump = state.trump or _best_suit(cards, len(state.hands))
    return _likely_tricks(cards, trump, len(state.hands)) > state.bid - 1


PLAY: Final = Tactics(_weight, _easy, _strong)
