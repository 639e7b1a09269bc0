import re

import pytest

from p2pcards.games.catalogue import NAMES, option_choices
from p2pcards.games.examples import EXAMPLES
from p2pcards.games.rulebook import rules_text
from p2pcards.words import LANGUAGES, say, set_language


def test_without_a_game_it_lists_them_all(run):
    done = run("rules")
    assert done.returncode == 0
    assert re.findall(r"^([\w-]+): ", done.stdout, re.MULTILINE) == list(NAMES)


def test_rules_come_in_russian_and_fit_the_terminal(run):
    done = run("rules", "Napoleon", "--lang", "ru", env={"COLUMNS": 60})
    assert "Наполеон" in done.stdout
    assert 50 < max(map(len, done.stdout.splitlines())) <= 60


def test_unknown_game_is_an_error_that_lists_the_games(run):
    done = run("rules", "poker")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("error: unknown game 'poker'\nhint: the games are vnavalku")


@pytest.mark.parametrize("name", NAMES)
def test_both_languages_name_every_option_and_mark_the_same_decisions(name):
    english = rules_text(name)
    set_language("ru")
    russian = rules_text(name)
    assert english.count("[ours]") == russian.count("[наше]") > 1
    for choice in option_choices(name):
        assert f"  {choice.name}: " in english
        assert f"  {choice.name}: " in russian


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", NAMES)
def test_worked_deal_typed_in_as_printed_plays_to_its_end(name, language):
    set_language(language)
    seats = [say(f"rules.seat_{seat}") for seat in range(4)]
    *_, play, _ending = rules_text(name).split("\n\n")
    deal = EXAMPLES[name].start(name)
    for seat, moves in re.findall(rf"({'|'.join(seats)}): ([^.]+)\.", play):
        for move in moves.split(", "):
            assert deal.state.to_move == seats.index(seat)
            deal.make(deal.read(move))
    assert deal.state.outcome is not None
