"""Makes the entries that one seat owes one table, and has its proofs ready in good time."""

from collections.abc import Callable
from functools import partial

import trio

from p2pcards.driver.effect_runner import EffectRunner
from p2pcards.driver.follower import examine_entry
from p2pcards.driver.narrator import Narrator
from p2pcards.driver.own_proofs import OwnProofs
from p2pcards.driver.resources import Resources
from p2pcards.driver.seat_copy import SeatCopy
from p2pcards.player import intents
from p2pcards.policy.writing import Permit
from p2pcards.table.codec import Hash
from p2pcards.table.entries import Body, Entry, Fault, Stop, Turn
from p2pcards.table.ledger import Checked, Phase
from p2pcards.table.shared_checks import SharedChecks
from p2pcards.words import Phrase, UserError


class EntryWriter:
    """Makes the body of each entry. The policy permits it, and the runner signs and stores it."""

    def __init__(
        self,
        copy: SeatCopy,
        runner: EffectRunner,
        narrator: Narrator,
        permit: Callable[[], Permit],
        checks: SharedChecks,
        resources: Resources,
    ) -> None:
        self._copy = copy
        self._ledger = copy.ledger
        self._seat = copy.seat
        self._runner = runner
        self._narrator = narrator
        self._permit = permit
        self._checks = checks
        self._resources = resources
        self._offload = resources.offload
        self._own_proofs = OwnProofs()
        self._asked: Hash | None = None
        """The head at which the player was last asked for a move."""
        self._chosen: dict[Hash, Turn] = {}
        """The player's move, by the head that it is proved for.

        Signed at any other head, it would be evidence against this seat.
        """

    async def write(self) -> bool:
        """Returns whether it has signed an entry."""
        permit = self._permit()
        if permit is Permit.HALT:
            return False
        if not self._copy.due:
            await self._use_idle_time()
            return False
        if (body := await self._body(permit)) is None:
            return False
        self._runner.sign(body)
        self._chosen.clear()
        if self._ledger.phase is Phase.KEYS:
            self._narrator.key_sent_at = trio.current_time()
        return True

    async def choose(self, play: intents.Play) -> None:
        """UserError if the move is not for this turn, or breaks a rule."""
        ledger = self._ledger
        mine = self._copy.due and ledger.phase is Phase.MOVE and play.head not in self._chosen
        if not mine or not play.head == self._asked == ledger.head:
            raise UserError(Phrase("driver.not_your_turn"))
        self._chosen = {ledger.head: await self._offload(partial(self._seat.turn, play.move))}

    async def examine(self, entry: Entry) -> Checked | Fault:
        """Verifies an entry. The next seat to shuffle works on that deck in the meantime."""
        ledger, seat, own = self._ledger, self._seat, self._own_proofs
        if own.came_from_here(entry, seat.author):
            put_off: Checked | Fault = await self._offload(
                partial(ledger.examine, entry, own.put_off)
            )
            return put_off
        examine = partial(examine_entry, ledger, self._checks, self._resources, entry)
        if not seat.shuffles_next or self._permit() is Permit.HALT:
            return await examine()
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._offload, partial(seat.shuffle_ahead, entry))
            return await examine()

    async def _body(self, permit: Permit) -> Body | None:
        ledger, seat = self._ledger, self._seat
        if ledger.phase is Phase.MOVE and not (sight := seat.sight()).state.automatic:
            if self._asked != ledger.head:
                self._asked = ledger.head
                self._narrator.ask_for_move(sight)
            return None if permit is Permit.WAIT else self._chosen.get(ledger.head)
        if permit is Permit.WAIT:
            return None
        if ledger.phase is Phase.KEYS:
            return Stop() if permit in (Permit.STOP, Permit.CHANGE) else seat.owed_body()
        body: Body | None = await self._offload(seat.owed_body)
        dealing = ledger.deal and ledger.deal.state and ledger.deal.first_hands is None
        # The seat's check of its own proof can wait until the hands are dealt, unless another seat
        # of this process needs that verdict at once.
        if body and dealing and not self._checks.shared:
            self._own_proofs.made(body)
        return body

    async def _use_idle_time(self) -> None:
        deal = self._ledger.deal
        if self._own_proofs.waiting and (deal is None or deal.under_way):
            await self._offload(self._own_proofs.verify)
        if self._seat.unprepared:
            await self._offload(self._seat.prepare)
