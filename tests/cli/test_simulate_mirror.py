import json
from random import Random

import pytest

from p2pcards.bots.intervals import mirrored_share_interval, share_interval
from p2pcards.cli.main import main


@pytest.fixture
def simulate(capsys, monkeypatch):
    monkeypatch.setattr("p2pcards.pool.core_count", lambda: 1)

    def call(game, bots, deals, *flags):
        main(["simulate", game, "--bots", bots, "--deals", str(deals), "--seed", "1", *flags])
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in flags else out or err

    return call


@pytest.mark.parametrize("players", [2, 3])
def test_equal_bots_break_even_and_the_interval_knows_that_the_decks_were_shared(simulate, players):
    report = simulate("podkidnoy", "easy," * players, 12 * players, "--mirror", "--json")
    assert report["mirrored"]
    assert len(set(report["fools"])) == 1
    low, high = report["intervals"][0]
    apart = share_interval(report["fools"][0], report["decided"])
    assert apart[0] < low < 1 / players < high < apart[1]


def test_a_durak_is_mirrored_only_when_asked_and_says_so(simulate):
    assert not simulate("podkidnoy", "easy,easy", 2, "--json")["mirrored"]
    text = simulate("podkidnoy", "easy,easy", 2, "--mirror")
    assert "Each deck is played 2 times" in text
    assert "play 20 deals or more" in text


@pytest.mark.parametrize("call", [("napoleon",), ("podkidnoy", "--set", "teams=true")])
def test_the_flag_changes_nothing_where_decks_are_always_repeated(simulate, call):
    arguments = call[0], "easy,random,easy,random", 4, *call[1:]
    assert simulate(*arguments, "--mirror") == simulate(*arguments)
    assert simulate(*arguments, "--json")["mirrored"]


@pytest.mark.parametrize("tied", [0, 0.5, 1])
def test_the_interval_covers_the_share_when_four_deals_have_one_deck(tied):
    rng, covered = Random(3), 0
    for _ in range(200):
        lost = [rng.random() < 0.15 for _ in range(40)]
        hits = [
            sum(one if rng.random() < tied else rng.random() < 0.15 for _ in range(4))
            for one in lost
        ]
        low, high = mirrored_share_interval(hits, [4] * 40)
        covered += low <= 0.15 <= high
    assert covered > 180


def test_too_many_bots_are_told_which_options_would_seat_them(simulate):
    assert "hint: 7 can play with pack=52" in simulate("podkidnoy", "easy," * 7, 1)
