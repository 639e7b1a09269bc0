"""Asks a bot's file for its moves.

The file runs in a process of its own. There it cannot write to our output, read our input, hold
up a heartbeat or take this process down with it, and two bots cannot mix up their modules.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from multiprocessing.process import BaseProcess
from multiprocessing.util import Finalize
from reprlib import repr as short_repr
from typing import Any, Final, assert_never

from p2pcards.bots.bot_files import BotFile
from p2pcards.bots.bot_worker import BotReply, Place, serve
from p2pcards.bots.turn_object import turn_object
from p2pcards.games.base import IllegalMove, Move, Sight, judge
from p2pcards.games.deal_history import DealHistory
from p2pcards.games.notation import read_move
from p2pcards.games.view import Bout, Pile, Tricks, View
from p2pcards.pool import start_worker
from p2pcards.words import Phrase, UserError

_SECONDS_TO_END: Final = 2
_MOST_MOVES_NAMED: Final = 60


class BotProcess:
    """A loaded file. Whatever goes wrong in it is a UserError that names the file and the line."""

    def __init__(self, file: BotFile, seed: int | None = None) -> None:
        """With a seed, the file's choices are repeatable as far as they come from `random`."""
        self.file = file
        self._busy = threading.Lock()
        self._function_place: Place | None = None
        with nullcontext() if seed is None else _one_order_of_sets():
            self._process, self._pipe = start_worker(serve, file, seed)
        # Unlike `atexit`, this also runs when a pool's worker ends.
        self.close = Finalize(self, _end, (self._process, self._pipe, self._busy), exitpriority=0)
        try:
            loaded = self._exchange(None)
            if loaded.trouble:
                raise UserError(self._located(loaded.place, loaded.trouble), loaded.hint)
        except BaseException:
            self.close()
            raise
        self._function_place = loaded.place

    def move(self, sight: Sight, history: DealHistory, deal: int, seed: str = "") -> Move:
        """Waits for as long as the bot takes. `deal` is for an error, and `seed` is this deal's."""
        turn = turn_object(sight, history)
        reply = self._exchange((turn, seed))
        if (trouble := reply.trouble) is None:
            try:
                move = read_move(reply.answer, sight)
                judge(sight.state, move, sight.faces)
                return move
            except IllegalMove as refusal:
                said = {"function": self.file.function, "answer": short_repr(reply.answer)}
                trouble = Phrase("ownbots.illegal", rule=refusal.reason, **said)
        view, legal = sight.state.view(sight.faces), turn["legal"]
        more = ["…"] if len(legal) > _MOST_MOVES_NAMED else []
        raise UserError(
            Phrase(
                "ownbots.in_position",
                trouble=self._located(reply.place, trouble),
                deal=deal,
                move=len(turn["moves"]) + 1,
                seat=sight.seat,
                hand=" ".join(turn["hand"]) or "-",
                trump=str(view.trump or "-"),
                table=" ".join(_on_the_table(view)) or "-",
                legal=legal[:_MOST_MOVES_NAMED] + more,
            )
        )

    def _exchange(self, question: object) -> BotReply:
        with self._busy:
            try:
                if question is not None:
                    self._pipe.send(question)
                reply: BotReply = self._pipe.recv()
                return reply
            except (EOFError, OSError):
                self._process.join(_SECONDS_TO_END)
                trouble = Phrase("ownbots.died", status=self._process.exitcode)
                return BotReply(self._function_place, trouble=trouble)
            except KeyboardInterrupt:
                self._process.kill()
                raise

    def _located(self, place: Place | None, trouble: Phrase) -> Phrase:
        name = self.file.name
        if place is None:
            return Phrase("ownbots.in_file", file=name, trouble=trouble)
        if place[0] == str(self.file.path):
            return Phrase("ownbots.at_line", file=name, line=place[1], trouble=trouble)
        elsewhere = Phrase("ownbots.within", trouble=trouble, file=place[0], line=place[1])
        return Phrase("ownbots.in_file", file=name, trouble=elsewhere)


def _end(process: BaseProcess, pipe: Any, busy: threading.Lock) -> None:
    """A bot that is not thinking is given time to end as a program does, and so flush its files."""
    if not busy.locked():
        with suppress(OSError):
            pipe.close()
        process.join(_SECONDS_TO_END)
    process.kill()
    process.join()


@contextmanager
def _one_order_of_sets() -> Iterator[None]:
    """Python otherwise orders a set of strings differently in each process that it starts."""
    if "PYTHONHASHSEED" in os.environ:
        yield
        return
    os.environ["PYTHONHASHSEED"] = "0"
    try:
        yield
    finally:
        del os.environ["PYTHONHASHSEED"]


def _on_the_table(view: View) -> list[str]:
    match view.table:
        case Pile(cards):
            return [str(card) for card in cards]
        case Tricks(trick=trick):
            return [str(played.card) for played in trick]
        case Bout(pairs=pairs):
            return [
                str(pair.attack) if pair.answer is None else f"{pair.attack}/{pair.answer}"
                for pair in pairs
            ]
        case unknown:
            assert_never(unknown)
