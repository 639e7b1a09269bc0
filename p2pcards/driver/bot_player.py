"""A bot in a seat."""

import random
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeAlias

import trio

from p2pcards.bots.levels import choose, read_level
from p2pcards.driver.pace import Pace
from p2pcards.driver.resources import Resources
from p2pcards.games.base import Move
from p2pcards.player import events, intents

_Question: TypeAlias = events.YourTurn | events.Proposed
Thinker: TypeAlias = Callable[[events.YourTurn], Awaitable[Move]]


class BotPlayer:
    """A `Player` that answers each turn with a bot's move, and agrees to every proposal."""

    person = False

    def __init__(self, level: str | Thinker, pace: float, resources: Resources) -> None:
        """A text may come from a journal or a peer, so it can only be one of our levels."""
        self._think = partial(self._choose, read_level(level)) if isinstance(level, str) else level
        self._pace = Pace(pace)
        self._pace_dropped = trio.Event()
        self._offload = resources.offload
        self._rng = random.Random(resources.entropy(32))
        self._told, self._turns = trio.open_memory_channel[_Question](float("inf"))
        self._turn: _Question | None = None
        self._agreed: bytes | None = None

    def drop_pace(self) -> None:
        """Until the next deal is shuffled. A move that is waiting for the pace goes at once."""
        self._pace_dropped.set()

    def tell(self, event: events.Event) -> None:
        if isinstance(event, events.YourTurn):
            self._told.send_nowait(event)
        elif isinstance(event, events.Shuffling) and self._pace_dropped.is_set():
            self._pace_dropped = trio.Event()
        elif isinstance(event, events.Started):
            self._agreed = None
        elif isinstance(event, events.Proposed) and event.asks_me and event.offer != self._agreed:
            self._agreed = event.offer
            self._told.send_nowait(event)

    async def next_intent(self) -> intents.Intent:
        turn = self._turn = self._turn or await self._turns.receive()
        if isinstance(turn, events.Proposed):
            self._turn = None
            return intents.Vote(True, turn.offer)
        # The move waits for the pace, since the time spent thinking would tell of the hand.
        asked = trio.current_time()
        move = await self._think(turn)
        with trio.move_on_at(asked + self._pace.delay(turn.deal, trio.current_time() - asked)):
            await self._pace_dropped.wait()
        self._turn = None
        return intents.Play(turn.head, move)

    async def _choose(self, level: str, turn: events.YourTurn) -> Move:
        move: Move = await self._offload(partial(choose, level, turn.sight, self._rng))
        return move
