"""Line mode, through pipes and in a pseudo-terminal."""

import re

import pytest

from p2pcards.cards import pack
from p2pcards.games.notation import read_cards
from p2pcards.ui.lines.line_io import LineIO
from p2pcards.ui.lines.line_table import LineTable
from tests.support.processes import command
from tests.support.terminal import CTRL_C, CTRL_D, Terminal
from tests.ui.open_table import OpenTable

PRACTICE = ("play", "napoleon", "--bots", 1, "--pace", 0, "--name", "Anna")
# A large hand's attacks are not listed but described, with one example.
OFFER = re.compile(r"(?:You may type|Можно набрать): (?:.*(?:such as|например) )?([^,.]+)")


def play_until(text, seat):
    """Answers each turn with the first move that it offers."""
    while text not in (line := seat.next_line()):
        if offer := OFFER.search(line):
            seat.send(offer[1])
    return line


@pytest.mark.parametrize(("game", "deals"), [("napoleon", 2), ("podkidnoy", 1)])
def test_a_pipe_gets_line_mode_and_can_play_a_match_by_what_it_says(game, deals, spawn):
    seat = spawn("play", game, "--bots", 1, "--pace", 0, "--deals", deals)
    play_until("Transcript:", seat)
    seat.close_input()
    assert seat.wait() == 0
    said = "\n".join(seat.lines)
    assert said.count("Shuffled by both players, every proof checked") == deals
    assert "\x1b" not in said and not re.search("[─│♣♦♥♠]", said)


def test_lines_typed_ahead_wait_for_the_turn_and_the_end_of_the_match_quits(run):
    every_move = ["BID 1", " pass ", "", "keep", *map(repr, pack(36))]
    typed = "\ufeffnonsense\r\n" + "\r\n".join(every_move * 12)
    done = run(*PRACTICE, "--deals", 1, input=typed)
    assert done.stdout.index("Your turn") < done.stdout.index("'nonsense'")
    assert "not your turn" not in done.stdout and "The match is over" in done.stdout
    assert (done.returncode, done.stderr) == (0, "")


def test_everything_on_the_screen_can_be_asked_for(run):
    done = run(*PRACTICE, input="table\nscore\nplayers\nhint\nsay hi\x1b[2J\nrules\nhelp\n")
    for text in ("Anna: 5 cards", "Pot: 15", ": -15 kop.", "seen by Anna", "Hint: ", "rematch:"):
        assert text in done.stdout
    assert "Anna says: hi\ufffd[2J" in done.stdout
    assert done.stdout.endswith("p2pcards resume --name Anna\n")


def test_an_open_ended_match_asks_before_each_deal_and_offers_a_rematch(spawn):
    seat = spawn("play", "durak-pairs", "--bots", 1, "--pace", 0, "--lang", "ru")
    play_until("«дальше»", seat)
    seat.send("стоп")
    play_until("«реванш»", seat)
    seat.send("реванш")
    play_until("Сдача 1: сдаёт", seat)
    seat.send("выйти")
    seat.wait()
    assert "Ваше место сохранено" in seat.lines[-1]


@pytest.mark.parametrize(
    ("flags", "term", "key"), [(["--plain"], "xterm", CTRL_C), ([], "dumb", CTRL_D)]
)
def test_a_terminal_gets_lines_on_request_or_if_it_is_dumb(flags, term, key, data_folder):
    with Terminal(command(*PRACTICE, *flags), home=data_folder, env={"TERM": term}) as terminal:
        terminal.wait_for("You may type")
        terminal.wait_until(lambda: terminal.bells == 1, "the bell")
        terminal.send(key)
        terminal.wait_for_exit()
        assert "Your seat is kept" in terminal.text and "\x1b" not in terminal.output


def test_lines_pasted_at_a_terminal_are_not_obeyed(data_folder):
    with Terminal(command(*PRACTICE, "--plain"), home=data_folder) as terminal:
        terminal.wait_for("You may type")
        for count, paste in enumerate(["leave\rleave\r", "leave\rand no line break"], 1):
            terminal.send(paste)
            terminal.wait_until(lambda n=count: terminal.output.count("none was used") == n)
        terminal.send("say typed\r\n")
        terminal.wait_for("Anna says: typed")
        terminal.send(CTRL_D)
        terminal.wait_for_exit()
        terminal.assert_restored()
        assert "Your seat is kept" in terminal.text


def test_the_lobby_opens_a_table_and_joins_it_in_lines(lab, spawn):
    host = spawn("--name", "Anna", "--pace", 0, on=lab.host())
    for line in ("new", "napoleon", "9", "4", "", "1", "Kitchen", "no", "2", "x", "7", ""):
        host.send(line)
    play_until("“Stake, kopecks” is a whole number from 1 to 10000", host)
    play_until("Waiting room, 1 of 4", host)
    guest = spawn("--name", "Boris", on=lab.host())
    assert "Napoleon, 1 of 4 seats taken, host Anna" in play_until("Table 1: Kitchen", guest)
    guest.send("1")
    assert "Stake, kopecks: 7" in play_until("Stake", guest)
    guest.send("yes")
    play_until("Waiting room, 2 of 4", host)
    for line in ("bot strong", "start"):
        host.send(line)
    play_until("Shuffled by all 3 players", guest)
    assert "'9' is not one of the choices." in host.lines


def test_a_spectator_with_no_input_watches_to_the_end_and_is_told_no_hand(loopback, spawn):
    host = spawn("host", "napoleon", "--seats", 2, "--bots", 1, "--deals", 1, "--json", on=loopback)
    event = host.expect("your_turn")
    watcher = spawn("join", "--watch", "--name", "Vera", on=loopback)
    watcher.close_input()
    play_until("Deal 1:", watcher)
    while event["event"] == "your_turn":
        host.send(event["legal"][0])
        event = host.expect("your_turn", "finished")
    assert watcher.wait() == 0
    said = "\n".join(watcher.lines)
    assert "The match is over" in said and "Your hand" not in said


def test_piped_changes_do_not_wait_for_a_turn_and_a_stand_in_plays_both_matches(run):
    typed = "реванш наполеон stake=10 сдач=1\nподмена\n"
    done = run(*PRACTICE, "--deals", 5, input=typed)
    assert "Anna proposes: Napoleon (1 deal; stake, kopecks: 10)." in done.stdout
    assert done.stdout.count("The match is over, after 1 deal") == 2
    assert done.stdout.count("A stand-in plays for you") == 1
    assert (done.returncode, done.stderr) == (0, "")


def test_a_practice_deal_can_be_reviewed(spawn):
    seat = spawn(*PRACTICE, "--deals", 1, "--lang", "ru")
    play_until("«разбор»", seat)
    seat.send("разбор")
    seat.close_input()
    assert seat.wait() == 0
    # A seat that could only pass, and then only follow suit, has nothing to review.
    assert re.search(
        "^Сдача 1. (Бот-мастер разобрал|Разбирать нечего)", "\n".join(seat.lines), re.M
    )


@pytest.mark.parametrize("game", ["podkidnoy", "vnavalku-5"])
def test_the_end_of_a_deal_tells_the_cards_that_the_fool_was_left_with(game, capsys):
    fools = 0
    for seed in range(4):
        table, line_io = OpenTable(game, 3, seed=seed), LineIO()
        table.begin(LineTable(line_io, practice=False).player.tell)
        while table.deal.state.to_move is not None:
            table.make(table.easy_move())
        line_io.run_posted()
        told = re.findall(r"^(\w+) is left with: (.+)$", capsys.readouterr().out, re.M)
        assert [(name, sorted(read_cards(hand))) for name, hand in told] == [
            (table.names[seat], table.deal.hand(seat)) for seat in table.deal.state.outcome.fools
        ]
        fools += len(told)
    assert fools
