"""Series of open-handed matches among bots, and their totals with confidence intervals."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Final

from p2pcards.bots.bot_files import BotFile
from p2pcards.bots.bot_process import BotProcess
from p2pcards.bots.intervals import Interval, gain_interval, mirrored_share_interval, share_interval
from p2pcards.bots.open_play import OpenBot, play_out, shuffled_deal
from p2pcards.games.base import Game, Move, Sight
from p2pcards.games.deal_history import DealHistory
from p2pcards.games.teams import teams_at
from p2pcards.pool import map_on_cores
from p2pcards.table.codec import Key
from p2pcards.table.standing import Record, Standing
from p2pcards.words import Phrase, UserError

_MATCHES_A_BATCH: Final = 5

_loaded: dict[int, BotProcess] = {}
"""The files that this process has loaded for the simulation under way, by place among its bots."""


@dataclass(frozen=True, slots=True)
class MatchScore:
    """How one match ended. Its tuples are by bot, in the order of the simulation's levels."""

    deals: int
    decided: int
    """The deals that had a fool. A deal with several fools counts once."""
    stopped: int
    """The draws that left cards in hand: by a redeal, by repetition or at the limit of moves."""
    wins: tuple[int, ...]
    fools: tuple[int, ...]
    balances: tuple[int, ...]


@dataclass(frozen=True)
class Simulation:
    """A series of matches. Each depends only on the seed and its number, not on the others."""

    game: Game
    levels: tuple[str | BotFile, ...]
    deals: int
    seed: int
    mirror: bool = False
    """Whether a Durak without teams repeats its decks too, as the other games always do."""

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The bots of each team, by their places among the levels. Mostly there are none."""
        return teams_at(self.game, len(self.levels))

    @property
    def match_length(self) -> int:
        return self.game.default_deals(len(self.levels)) or 1

    @property
    def matches(self) -> int:
        return ceil(self.deals / self.match_length)

    @property
    def trial_length(self) -> int:
        """How many matches in a row are dealt from the same decks.

        In a game for money, or with `mirror`, it is a full circle of seatings, so that each bot
        gets every hand and luck mostly cancels. Teams play each deck twice, and get each other's
        hands the second time.
        """
        if self.teams:
            return len(self.teams)
        return len(self.levels) if self.mirror or self.game.scoring == "money" else 1

    @property
    def mirrored(self) -> bool:
        return self.trial_length > 1

    def seating(self, number: int) -> list[int]:
        """The bots by seat; seat 0 deals first.

        They move round one seat a match. After a full circle they are mixed, since it also
        matters who sits next to whom. Partners are mixed only among their team's seats.
        """
        circle, turn = divmod(number, len(self.levels))
        bots = list(range(len(self.levels)))
        rng, step = random.Random(f"{self.seed} seats {circle}"), len(self.teams) or 1
        for first in range(step):
            mixed = bots[first::step]
            rng.shuffle(mixed)
            bots[first::step] = mixed
        return bots[turn:] + bots[:turn]

    def play_all(self) -> Iterator[MatchScore]:
        """The matches in their order, played on all cores."""
        try:
            yield from map_on_cores(self.play, range(self.matches), _MATCHES_A_BATCH)
        finally:
            while _loaded:
                _loaded.popitem()[1].close()

    def play(self, number: int) -> MatchScore:
        decks = random.Random(f"{self.seed} decks {number // self.trial_length}")
        choices = random.Random(f"{self.seed} choices {number}")
        seating = self.seating(number)
        names = [str(self.levels[bot]) for bot in seating]
        keys = [Key(bytes([bot])) for bot in seating]
        standing = Standing(tuple(map(Record, keys, names)), dealer=0)
        decided = stopped = 0
        played = number * self.match_length
        for index in range(played, min(played + self.match_length, self.deals)):
            deal = shuffled_deal(self.game, standing.setup(keys), decks)
            outcome = play_out(deal, [self._bot(bot, index + 1) for bot in seating], choices)
            standing = standing.after_deal(outcome, keys)
            decided += bool(outcome.fools)
            stopped += not (outcome.fools or outcome.payments) and any(deal.state.hands)
        records = sorted(standing.pot_shared(keys).records, key=lambda record: record.key)
        return MatchScore(
            standing.deals,
            decided,
            stopped,
            wins=tuple(record.wins for record in records),
            fools=tuple(record.fools for record in records),
            balances=tuple(record.balance for record in records),
        )

    def _bot(self, place: int, deal: int) -> OpenBot:
        """A file that is listed twice is loaded twice, so that its seats share no memory."""
        if isinstance(level := self.levels[place], str):
            return level
        if place not in _loaded:
            _loaded[place] = BotProcess(level, self.seed)

        def ask(sight: Sight, history: DealHistory) -> Move:
            try:
                return _loaded[place].move(
                    sight, history, deal, f"bot {place} deal {deal} {self.seed}"
                )
            except UserError as error:
                reason = Phrase("ownbots.with_seed", trouble=error.reason, seed=self.seed)
                hint = Phrase("ownbots.repeat_with_seed", seed=self.seed)
                raise UserError(reason, hint) from None

        return ask


@dataclass(frozen=True)
class Totals:
    """What a simulation's matches add up to. Its lists are by bot, in the order of the levels."""

    simulation: Simulation
    matches: Sequence[MatchScore]

    @property
    def wins(self) -> list[int]:
        return _sums(match.wins for match in self.matches)

    @property
    def fools(self) -> list[int]:
        return _sums(match.fools for match in self.matches)

    @property
    def balances(self) -> list[int]:
        return _sums(match.balances for match in self.matches)

    @property
    def decided(self) -> int:
        return sum(match.decided for match in self.matches)

    @property
    def draws(self) -> int:
        return self.simulation.deals - self.decided

    @property
    def stopped(self) -> int:
        return sum(match.stopped for match in self.matches)

    @property
    def means(self) -> list[float | None]:
        """The gain a deal, or the share of decided deals as the fool."""
        if self.simulation.game.scoring == "money":
            return [balance / self.simulation.deals for balance in self.balances]
        decided = self.decided
        return [fools / decided if decided else None for fools in self.fools]

    @property
    def intervals(self) -> list[Interval | None]:
        step, matches = self.simulation.trial_length, self.matches
        trials = [matches[start : start + step] for start in range(0, len(matches), step)]
        if self.simulation.game.scoring == "money":
            deals = [sum(match.deals for match in trial) for trial in trials]
            totals = (_sums(match.balances for match in trial) for trial in trials)
            gains = zip(*totals, strict=True)
            return [gain_interval(of_one_bot, deals) for of_one_bot in gains]
        if self.simulation.mirrored:
            deals = [sum(match.decided for match in trial) for trial in trials]
            totals = (_sums(match.fools for match in trial) for trial in trials)
            return [mirrored_share_interval(lost, deals) for lost in zip(*totals, strict=True)]
        decided = self.decided
        return [share_interval(fools, decided) for fools in self.fools]


def _sums(rows: Iterable[Sequence[int]]) -> list[int]:
    return [sum(column) for column in zip(*rows, strict=True)]
