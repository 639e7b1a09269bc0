"""How the expert plays the Duraks before the ending. Spades are trumps."""

import random
from collections import Counter
from itertools import count, islice
from pathlib import Path
from random import Random

import pytest

from p2pcards.bots.expert import durak, network
from p2pcards.bots.expert.judgement import NETWORKS, inputs_with
from p2pcards.bots.levels import choose
from p2pcards.bots.open_play import play_out, shuffled_deal
from p2pcards.games.base import Setup
from p2pcards.games.catalogue import find_game
from tests.bots.expert.tables import TABLES, moments
from tests.games.dealing import play, position


@pytest.fixture
def short_searches(monkeypatch):
    monkeypatch.setattr(durak, "_WORK", 100)
    monkeypatch.setattr(durak, "_LATE_WORK", 100)
    monkeypatch.setattr("p2pcards.bots.expert.exact_ending._POSITIONS", {52: 1000})


def expert(deal):
    return str(choose("expert", deal.sight(deal.state.to_move), Random(0)))


def test_the_long_integers_compute_what_the_network_is_defined_as():
    rng, half = Random(1), network.UNITS // 2
    for _ in range(20):
        rows = [[rng.randint(-2000, 2000) for _ in range(network.UNITS)] for _ in range(30)]
        units = [max(0, sum(weights)) for weights in zip(*rows, strict=True)]
        assert network.score(sum(map(network.row_of, rows))) == sum(units[:half]) - sum(
            units[half:]
        )


def test_the_weights_fit_their_inputs_and_stay_under_a_megabyte():
    for name in NETWORKS:
        inputs = count()
        inputs_with(name, inputs)
        assert len(list(network.stored_rows(name))) == next(inputs)
    package = Path(network.__file__).parent
    files = [*package.glob("weights/*"), *package.rglob("*.json")]
    assert sum(file.stat().st_size for file in files) < 1_000_000


@pytest.mark.parametrize("table", TABLES)
def test_it_moves_legally_at_every_kind_of_table(table, short_searches):
    rng = Random(2)
    for deal in islice(moments(table, rng), 0, None, 5):
        assert choose("expert", deal.sight(deal.state.to_move), rng) in deal.legal()


def test_a_seed_alone_decides_its_move():
    deal = shuffled_deal(find_game("perevodnoy"), Setup(3, 0), Random(3))
    state, faces = deal.state, deal.sight(deal.state.to_move).faces

    def trials(seed):
        random.seed()
        return durak.weigh_durak(state, faces, Random(seed), durak.Inquiry(500, explained=True))

    assert trials(1) == trials(1) != trials(2)


def test_it_spends_no_trump_where_a_low_card_will_do():
    stock = "6D 8D 10D QD 6H 8H 10H QH 7S AS"
    deal = position("podkidnoy", ["7C 9D JD 9H JH KH", "8C KS QS AH KD AD"], stock)
    assert expert(play(deal, "attack 7C")) in ("beat 7C 8C", "take")


def test_it_asks_for_a_redeal_of_a_hopeless_hand_of_navalka():
    others = ["6S 7S 8S AC AD AH JC JD JH", "9S 10S JS KC KD KH 10C 10D 10H"]
    hands = ["6C 6D 6H 7C 7D 7H 8C 8D 8H", *others, "QS KS AS QC QD QH 9C 9D 9H"]
    assert expert(position("navalka", hands)) == "redeal"


@pytest.mark.parametrize(
    ("name", "players"),
    [("podkidnoy", 2), ("perevodnoy", 2), ("podkidnoy", 3), ("durak-pairs", 2), ("vnavalku", 2)],
)
def test_each_network_beats_easy_with_hardly_any_search(name, players, short_searches):
    fools = Counter()
    for number in range(18):
        rng = Random(number)
        deal = shuffled_deal(find_game(name), Setup(players, number % players), rng)
        fools.update(play_out(deal, ["expert", *["easy"] * (players - 1)], rng).fools)
    assert 2 * fools[0] < fools.total() - fools[0]
