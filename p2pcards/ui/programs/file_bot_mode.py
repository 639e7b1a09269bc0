"""`--bot FILE.py:FUNCTION`: the player's own function plays this seat."""

import shlex
import sys
from functools import partial

import trio

from p2pcards.bots.bot_process import BotProcess
from p2pcards.driver.bot_player import BotPlayer
from p2pcards.driver.resources import Resources
from p2pcards.games.base import Move
from p2pcards.player import events
from p2pcards.ui.model.resume_command import resume_command
from p2pcards.words import Phrase, UserError


class FileBotPlayer(BotPlayer):
    """If the function fails, the sitting ends as after a crash: the journal keeps the seat."""

    def __init__(self, process: BotProcess, pace: float, *, json: bool) -> None:
        super().__init__(self._ask, pace, Resources())
        self._process = process
        self._json = json
        self._me: events.Person | None = None

    def tell(self, event: events.Event) -> None:
        if isinstance(event, events.Started) and event.seat is not None:
            self._me = event.players[event.seat]
        super().tell(event)

    async def _ask(self, turn: events.YourTurn) -> Move:
        assert turn.history is not None
        ask = partial(self._process.move, turn.sight, turn.history, turn.deal)
        try:
            # The function may never return, and neither Ctrl-C nor the table's end waits for it.
            return await trio.to_thread.run_sync(ask, abandon_on_cancel=True)
        except UserError as error:
            hint = Phrase("ownbots.seat_is_kept", command=self._way_back())
            raise UserError(error.reason, hint) from None

    def _way_back(self) -> str:
        bot = str(self._process.file)
        quoted = f'"{bot}"' if sys.platform == "win32" else shlex.quote(bot)
        resume = resume_command(self._me, sys.stderr.encoding)
        return f"{resume} --bot {quoted}{' --json' if self._json else ''}"
