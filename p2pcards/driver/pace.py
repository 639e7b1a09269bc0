"""How long a bot holds its move back, so that the time of its thought tells little of its hand."""

from typing import Final

_LONGEST_KEPT: Final = 10.0
"""Seconds over the pace. A longer thought is more likely a machine that slept than a slow one."""


class Pace:
    """A move goes at a whole multiple of the pace, and a multiple once needed is kept.

    It is kept through the next deal too. So a slow machine settles on one longer delay, while a
    moment's stall does not slow the whole evening.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._deal: int | None = None
        self._in_this_deal = self._in_last_deal = seconds

    def delay(self, deal: int, thought: float) -> float:
        """From the start of the turn to its move, in seconds."""
        if not self._seconds:
            return 0
        if deal != self._deal:
            self._deal = deal
            self._in_last_deal, self._in_this_deal = self._in_this_deal, self._seconds
        needed = thought + -thought % self._seconds
        if thought <= self._seconds + _LONGEST_KEPT:
            self._in_this_deal = max(self._in_this_deal, needed)
        return max(needed, self._in_this_deal, self._in_last_deal)
