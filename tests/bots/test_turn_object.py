"""A turn as plain values tells all that its seat knows, and nothing more."""

import json
import random
from collections import Counter
from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest

from p2pcards.api import Deal, UserError, bot
from p2pcards.bots.levels import LEVELS, choose
from p2pcards.bots.open_play import shuffled_deal
from p2pcards.bots.tactics import move_of
from p2pcards.bots.turn_object import turn_object
from p2pcards.bots.turn_reading import read_turn
from p2pcards.cards import pack
from p2pcards.games.base import Move, Setup, judge
from p2pcards.games.catalogue import NAMES, find_game, option_choices
from p2pcards.games.open_deal import OpenDeal
from p2pcards.games.teams import starting_counts

DECK = [str(card) for card in Random(5).sample(pack(36), 36)]


def any_deal(name, rng):
    options = {one.name: rng.choice(one.values) for one in option_choices(name)}
    options.pop("partners", None)
    game, first = find_game(name, options), rng.random() < 0.6
    players = rng.choice([starting_counts(game)[0], *starting_counts(game)])
    fool, pot = not first and rng.random() < 0.8, rng.choice([0, 10**30])
    setup = Setup(players, rng.randrange(players), first, pot, fool, cut=rng.random() < 0.7)
    return shuffled_deal(game, setup, rng)


def knowledge(sight):
    """The sight with each slot replaced by its card, or by None if the seat has not seen it."""
    state, face = sight.state, sight.faces.get

    def cards(slots):
        return Counter((face(slot), slot in state.shown) for slot in slots)

    known = {**vars(state), "faces": sorted(sight.faces.values()), "game": sight.game}
    known |= {"hands": list(map(cards, state.hands)), "shown": cards(state.shown)}
    for name in ("stock", "pile", "attacks", "answers", "discarded", "shown_to_transfer"):
        if isinstance(known.get(name), tuple):
            known[name] = list(map(face, known[name]))
    for name in {"trump_slot", "swapped"} & set(known):
        known[name] = known[name] is not None and face(known[name])
    if known.get("start"):
        known["start"] = list(map(len, state.start.hands)), state.start.to_move
        known["acts"] = [move_of(act, sight.faces) for act in state.acts]
    if "positions" in known:
        counts = Counter(one for bucket in state.positions.buckets for one in bucket)
        # Only a position with today's stock can come again.
        known["positions"] = Counter(
            (tuple(frozenset(map(face, hand)) for hand in hands), who, times)
            for (hands, stock, who), times in counts.items()
            if stock == len(state.stock)
        )
    return known


@pytest.mark.parametrize("name", NAMES)
def test_the_rebuilt_sight_knows_what_the_real_one_knows_and_no_more(name):
    rng, met = Random(name), Counter()
    for _ in range(20 if name == "napoleon" else 1 if name.startswith("vnavalku-") else 4):
        deal = any_deal(name, rng)
        while (seat := deal.state.to_move) is not None:
            real, played = deal.sight(seat), len(deal.history.moves)
            if played < 2 or rng.random() < 3 / played:
                turn = turn_object(real, deal.history)
                assert repr(json.loads(json.dumps(turn))) == repr(turn)
                rebuilt = read_turn(turn)
                assert knowledge(rebuilt) == knowledge(real)
                assert bot("easy")(turn) == str(choose("easy", real, rng))
                met.update(
                    swap=getattr(real.state, "swapped", None) in real.faces,
                    cut=not real.state.dealt,
                )
            deal.make(choose(rng.choice(["random", "easy"]), real, rng))
    wanted = {"napoleon": "swap", "vnavalku": "cut"}
    assert name not in wanted or met[wanted[name]]


def test_a_trump_that_nobody_was_dealt_never_gets_a_slot_that_was_dealt():
    rng, placed = Random(4), set()
    while len(placed) < 8:
        deal = shuffled_deal(find_game("podkidnoy"), Setup(2, 0), rng)
        as_dealt = {slot for hand in deal.state.hands for slot in hand}
        while len(deal.state.undealt) > 2 and (seat := deal.state.to_move) is not None:
            rebuilt = read_turn(turn_object(deal.sight(seat), deal.history))
            drawn = {slot for slot, card in rebuilt.faces.items() if card in deal.state.undealt}
            assert as_dealt.isdisjoint(drawn)
            assert knowledge(rebuilt) == knowledge(deal.sight(seat))
            placed |= drawn
            deal.make(choose("easy", deal.sight(seat), rng))


def test_a_position_that_has_come_twice_is_known_to_have():
    deal, taken = shuffled_deal(find_game("vnavalku"), Setup(3, 0), Random(1)), {}
    # Everyone takes, and then leads the card taken, so that two cards go round the table.
    while (seat := deal.state.to_move) is not None:
        sight, history = deal.sight(seat), deal.history
        if deal.state.pile:
            taken[seat] = f"lead {deal.faces[deal.state.pile[-1]]}"
        deal.make(deal.read("take" if deal.state.pile else taken.get(seat, str(deal.legal()[0]))))

    rebuilt = read_turn(turn_object(sight, history))

    assert knowledge(rebuilt) == knowledge(sight)
    assert judge(rebuilt.state, Move("take"), rebuilt.faces)[1].outcome == deal.state.outcome


@pytest.mark.parametrize("name", ["podkidnoy", "napoleon", "vnavalku-5"])
def test_a_turn_is_the_same_however_the_unseen_cards_lie(name):
    game, rng, setup = find_game(name), Random(2), Setup(3, 1, first=False)
    deal = shuffled_deal(game, setup, rng)
    for _ in range(4):
        deal.make(deal.legal()[-1])
    sight = deal.sight(deal.state.to_move)
    others = OpenDeal(game, setup, list(deal.faces.values()))
    unseen = [slot for slot in deal.faces if slot not in sight.faces]
    others.faces = {
        **deal.faces,
        **{slot: deal.faces[unseen[at - 1]] for at, slot in enumerate(unseen)},
    }
    all_open = [replace(sight, faces=one.faces) for one in (deal, others)]
    assert turn_object(all_open[0], deal.history) == turn_object(all_open[1], deal.history)


def test_only_the_seat_that_swapped_is_told_the_card():
    deal = Deal("napoleon", 2, deck=DECK)
    deal.move("bid 1")
    deal.move("pass")
    deal.move((swap := deal.legal[1]).upper())
    assert deal.turn()["moves"][-1] == {"seat": 0, "move": swap}
    deal.move(deal.legal[0])
    assert deal.turn()["moves"][2] == {"seat": 0, "move": "swap"}
    assert swap.split()[1] not in json.dumps(deal.turn())


def test_the_search_for_the_lowest_trump_is_told_apart_from_the_moves():
    deck = [str(card) for card in pack(36)]
    deck[0], deck[12], deck[20] = deck[12], deck[20], deck[0]  # 6C lies in the stock, JC is turned.
    turn = Deal("podkidnoy", 2, deck=deck).turn()
    assert (turn["undealt"], turn["moves"], turn["seat"]) == (["6C"], [], 1)
    told = [(answer["seat"], answer["move"]) for answer in turn["answers"]]
    assert told == [(1, "lack"), (0, "lack"), (1, "show 7C")]


def test_changing_a_turn_harms_nothing_and_a_finished_deal_has_none():
    deal = Deal("napoleon", 3, deck=DECK)
    while turn := deal.turn():
        before, move = deepcopy(turn), bot("easy")(turn)
        assert turn == before
        for part in (*turn["moves"], *turn["view"].values(), *turn.values()):
            if isinstance(part, list | dict):
                part.clear()
        assert deal.turn() == before
        deal.move(move)
    assert deal.result


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_answers_with_a_legal_move_that_its_seed_repeats(level):
    turn = Deal("napoleon", 2, deck=DECK).turn()
    assert bot(f" {level.upper()} ", seed=1)(turn) == bot(level, seed=1)(turn) in turn["legal"]


def test_a_bot_with_no_seed_follows_the_random_module():
    turn, state, runs = Deal("vnavalku", 2, deck=DECK).turn(), random.getstate(), []
    for seed in (1, 1, 2):
        random.seed(seed)
        runs.append([bot("random")(turn) for _ in range(8)])
    random.setstate(state)
    assert runs[0] == runs[1] != runs[2]


def turn_in_play(name):
    deal = Deal(name, 3, deck=DECK)
    for _ in range(7):
        deal.move(bot("easy")(deal.turn()))
    return deal.turn()


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda turn: turn.pop("moves"), "has no moves"),
        (lambda turn: turn.update(game="poker"), "'poker'"),
        (lambda turn: turn.update(seat="0"), "seat must be an integer"),
        (lambda turn: turn["moves"].pop(0), r"moves\[0\]: it was not seat"),
        (lambda turn: turn["moves"][0].update(move="attack 2C"), "this pack has no 2C"),
        (lambda turn: turn["hand"].pop(), "hand does not agree"),
        (lambda turn: turn["legal"].pop(), "legal does not agree"),
        (lambda turn: turn["view"].update(stock=1), "view.stock does not agree"),
        (lambda turn: turn["answers"].clear(), "answers does not agree"),
    ],
)
def test_a_malformed_turn_is_refused_with_its_fault(spoil, complaint):
    spoil(turn := turn_in_play("podkidnoy"))
    with pytest.raises(UserError, match=f"not the object of a your_turn event: .*{complaint}"):
        bot("easy")(turn)


@pytest.mark.parametrize("name", ["podkidnoy", "napoleon", "vnavalku-3"])
def test_whatever_is_put_wherever_in_a_turn_gives_a_legal_move_or_a_user_error(name):
    rng, sound = Random(3), json.dumps(turn_in_play(name))
    junk = [None, -1, 1, 10**30, True, 0.5, "", "AS", "swap", "beat 6C 7C", "cut 3", [], [[]], {}]
    for _ in range(150):
        place = holder = {"turn": json.loads(sound)}
        key = "turn"
        while place[key] and isinstance(place[key], list | dict) and rng.random() < 0.9:
            place = place[key]
            key = rng.choice(list(place) if isinstance(place, dict) else range(len(place)))
        place[key] = rng.choice(junk)
        try:
            assert bot("easy")(holder["turn"]) in holder["turn"]["legal"]
        except UserError as error:
            assert "your_turn" in str(error)


@pytest.mark.parametrize("call", [("hard",), (None,), ("bot.py:play",), ("easy", [1])])
def test_an_unknown_level_or_an_odd_seed_is_refused_at_once(call):
    with pytest.raises(UserError, match=r"unknown bot level|seed must be"):
        bot(*call)
