"""Every game at a real table: it agrees with the referee, and hidden cards stay hidden."""

from dataclasses import dataclass
from functools import cache
from random import Random

import pytest

from p2pcards.bots.levels import choose
from p2pcards.crypto.deck import open_card
from p2pcards.crypto.shares import share
from p2pcards.games.base import Setup
from p2pcards.games.catalogue import NAMES, find_game
from p2pcards.games.open_deal import OpenDeal
from p2pcards.table.codec import decode_any
from p2pcards.table.entries import Body, Shares, Shuffle, Turn
from p2pcards.table.ledger import Phase
from tests.games.mixes import RARE_VERBS, mixes
from tests.support.sampling import sampled
from tests.support.table import Table, at

SIZES = [(name, size) for name in NAMES for size in find_game(name).players]


def usual_sizes():
    """The fewest and the most players; five for a game that is only another's set of options."""
    for name in NAMES:
        sizes = find_game(name).players
        is_variant = name == "dorozhny" or name.startswith("vnavalku-")
        yield from ((name, size) for size in ([5] if is_variant else [sizes[0], sizes[-1]]))


@pytest.mark.parametrize(("game", "players"), sampled(SIZES, usual_sizes()))
def test_the_table_and_the_referee_agree_move_for_move(game, players):
    table = Table.seated(game, players, seed=players, standing={"dealer": players // 2})
    play_beside_the_referee(table, Setup(players, players // 2, cut=True))


@pytest.mark.parametrize("players", sampled([2, 3, 4, 6, 7, 8], [3, 4, 7]))
def test_they_agree_under_a_random_mix_of_house_rules(players):
    sample = mixes("perevodnoy", players, Random(players))[1:]
    options = {**sample[0], "show_trump": True, "teams": players in (4, 6)}
    options["partners"] = options["partners"] if options["teams"] else "lot"
    standing = {"dealer": 1, "deals": 1, "dealer_is_fool": True}
    table = Table.seated("perevodnoy", players, options=options, deals=2, standing=standing)
    play_beside_the_referee(table, Setup(players, 1, first=False, dealer_is_fool=True))


def play_beside_the_referee(table, setup):
    deal, deck = table.play(until=at(Phase.MOVE)).ledger.deal, table.deck()
    referee = OpenDeal(table.ledger.game, setup, deck)
    while table.play(until=lambda table: is_asked(table) or not table.ledger.deal).ledger.deal:
        sight = table.writer.sight()
        assert (sight.seat, sight.state) == (referee.state.to_move, referee.state)
        assert sight.state.legal(sight.faces) == referee.legal()
        assert sight.state.view(deal.faces) == referee.state.view(referee.faces)
        rare = [move for move in referee.legal() if move.verb in RARE_VERBS]
        move = rare[0] if rare else choose("easy", sight, table.rng)
        referee.make(move)
        table.step(table.writer.turn(move))
    assert table.closed[-1].outcome == referee.state.outcome is not None


def is_asked(table):
    return table.ledger.phase is Phase.MOVE and not table.ledger.deal.state.automatic


@dataclass
class Watched:
    table: Table
    deck: list
    held: list
    """For each seat, every slot that it has had in its hand."""
    seen: list
    """For each seat, every face that its sight has had."""
    shown: set


@cache
def watched(game, players, opening=(), moves=None):
    table = Table.seated(game, players, seed=5).play(until=at(Phase.MOVE))
    deal, deck = table.ledger.deal, table.deck()
    held, seen, made = [set() for _ in table.seats], [{} for _ in table.seats], 0
    while table.ledger.deal and made != moves:
        if table.ledger.phase is not Phase.MOVE:
            table.step()
            continue
        for seat in table.seats:
            held[seat.author].update(deal.hand(seat.author))
            seen[seat.author].update(seat.sight().faces)
        if made < len(opening):
            table.make(opening[made].format(*table.writer.sight().hand))
        else:
            table.step()
        made += 1
    table.play(until=lambda table: table.ledger.phase is not Phase.SHARES)
    for seat in table.seats:
        held[seat.author].update(deal.hand(seat.author))
    return Watched(table, deck, held, seen, set(deal.state.shown))


SWAPPING = ("napoleon", 3, ("bid 5", "swap {0}"))
DEALS = [SWAPPING, ("vnavalku", 3, (), 9), ("vnavalku-3", 2, (), 14), ("podkidnoy", 3, (), 30)]


def opened(table, secrets):
    """All that the log's last deck gives to those who hold these secrets, by author."""
    published = {}
    for entry in table.history:
        match decode_any(Body, entry.body):
            case Shuffle(deck):
                pass
            case (Shares() as given) | Turn(shown=Shares() as given):
                published.setdefault(entry.author, []).extend(given.shares)
    (outsider,) = table.ledger.everyone.difference(secrets) or [None]
    found = {}
    for slot, masked in enumerate(deck):
        own = [share(secret, masked) for secret in secrets.values()]
        # Whatever slot the outsider gave a share for, it is tried on this one.
        for last in [[], *zip(published.get(outsider, ()))]:
            if (card := open_card(masked, [*own, *last])) is not None:
                found[slot] = card
    return found


def secrets_of(table, but=None):
    return {seat.author: seat.secret.scalar for seat in table.seats if seat.author != but}


@pytest.mark.parametrize("deal", DEALS, ids=lambda deal: deal[0])
def test_all_other_seats_together_open_no_unplayed_card_and_none_of_the_stock(deal):
    play = watched(*deal)
    for victim, own in enumerate(play.held):
        theirs = set().union(*(held for held in play.held if held is not own))
        found = opened(play.table, secrets_of(play.table, but=victim))
        assert found == {slot: play.deck[slot] for slot in theirs | play.shown}
        assert own - play.shown
        assert found.keys().isdisjoint(own - play.shown)


@pytest.mark.parametrize("deal", DEALS, ids=lambda deal: deal[0])
def test_the_same_attempt_with_every_secret_opens_the_whole_pack(deal):
    table = watched(*deal).table
    assert sorted(opened(table, secrets_of(table)).values()) == list(table.closed[0].deal.pack)


def test_a_swapped_card_and_the_stock_stay_hidden_after_the_deal():
    table = watched(*SWAPPING).table
    state = table.closed[-1].deal.state
    assert state.outcome and state.swapped is not None and state.stock
    assert {state.swapped, *state.stock}.isdisjoint(opened(table, secrets_of(table, but=0)))


@pytest.mark.parametrize("deal", DEALS, ids=lambda deal: deal[0])
def test_a_seat_sees_the_true_faces_of_its_own_and_the_shown_cards_and_no_more(deal):
    play = watched(*deal)
    for held, seen in zip(play.held, play.seen, strict=True):
        assert seen.items() <= dict(enumerate(play.deck)).items()
        assert seen.keys() <= held | play.shown
    assert play.table.closed[0].deal.faces.keys() == play.shown
