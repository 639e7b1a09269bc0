"""How every seat is expected to swap and play in a trial, from its own hand and the table alone.

No habit sees another hand, so a trial credits nobody with a play that needs a look at the deal.
`scripts/learn-napoleon` learns the odds and the leads by self-play, and writes `habits.json`.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Final

from p2pcards.bots.expert.napoleon.card_masks import SUIT_MASKS, highest, lowest
from p2pcards.bots.expert.napoleon.contract_odds import CallOdds, TrumpOdds

HABITS_FILE: Final = Path(__file__).with_name("habits.json")

HIGH_TRUMP, LOW_TRUMP, BEST_PLAIN, LOW_PLAIN = KINDS_OF_LEAD = range(4)

FIRST_LEAD: Final = 0
DECLARER_LEADS: Final = 1
"""Add the number of defenders who may still have trumps, up to two."""
DEFENDER_LEADS: Final = 4
"""Add one if the declarer may still have trumps."""


@dataclass(frozen=True)
class Habits:
    """For one size of table. The odds are by bid."""

    odds_as_dealt: Mapping[int, CallOdds]
    odds_before_draw: Mapping[int, TrumpOdds]
    """Of the four cards that a swap leaves."""
    odds_in_play: Mapping[int, TrumpOdds]
    leads: Mapping[int, int]
    """The kind of lead for each situation in which the usual one did clearly worse."""

    def discard(self, hand: int, bid: int) -> int:
        """The card that a declarer swaps, or none."""
        discards = self.odds_before_draw[bid].discards(hand)
        if not discards:
            return 0
        odds, _, card = max(discards)
        return card if odds > max(self.odds_in_play[bid].choices(hand))[0] else 0

    def lead(self, hand: int, trumps: int, unplayed: int, role: int, needed: int) -> int:
        trumps = trumps or max(self.odds_in_play[needed].choices(hand))[1]
        situation, usual, high_trump, best_plain = lead_situation(
            hand, trumps, unplayed, role, needed
        )
        kind = self.leads.get(situation, usual)
        if kind == HIGH_TRUMP:
            return high_trump
        if kind == BEST_PLAIN:
            return best_plain
        return lowest(hand & trumps if kind == LOW_TRUMP else hand & ~trumps)


def lead_situation(
    hand: int, trumps: int, unplayed: int, role: int, needed: int
) -> tuple[int, int, int, int]:
    """The situation, the usual kind of lead in it, the highest trump and the best plain card.

    A situation has six decimal digits: the role, the tricks that the declarer needs, the cards in
    hand, the trumps among them, and how many unseen cards of their suits top those two cards. The
    last digit is 3 if nothing tops the best cards of two plain suits.
    """
    unseen = unplayed ^ hand
    best_plain, plain_gap, two_masters = 0, 9, False
    for suit in SUIT_MASKS:
        if suit != trumps and (held := hand & suit):
            card = 1 << held.bit_length() - 1
            if (gap := (unseen & suit & -card).bit_count()) < plain_gap:
                best_plain, plain_gap = card, gap
            elif not gap:
                two_masters = True
    held = hand & trumps
    high_trump = highest(held)
    trump_gap = (unseen & trumps & -high_trump).bit_count()
    situation = (
        role * 100_000
        + needed * 10_000
        + hand.bit_count() * 1000
        + held.bit_count() * 100
        + (trump_gap if trump_gap < 3 else 3) * 10
        + (3 if two_masters else plain_gap if plain_gap < 2 else 2)
    )
    trump_first = held and (role == FIRST_LEAD or not trump_gap or not best_plain)
    return situation, HIGH_TRUMP if trump_first else BEST_PLAIN, high_trump, best_plain


def follow(hand: int, led: int, trumps: int, best: int, rival_wins: bool, rival_waits: bool) -> int:
    """Takes the trick from the other side cheaply, and plays high ahead of the declarer."""
    playable = hand & led or hand & trumps
    if not playable:
        return lowest(hand)
    if rival_wins or rival_waits:
        if playable & trumps:
            winners = playable & -best if best & trumps else playable
        else:
            winners = 0 if best & trumps else playable & -best
        if winners:
            return winners & -winners if rival_wins else highest(winners)
    return playable & -playable


@cache
def learned_habits(players: int) -> Habits:
    learned = json.loads(HABITS_FILE.read_bytes())[str(players)]
    leads = {situation: kind for kind in KINDS_OF_LEAD for situation in learned["leads"][kind]}
    return Habits(
        dict(enumerate(map(CallOdds, learned["as_dealt"]), start=1)),
        dict(enumerate(map(TrumpOdds, learned["before_draw"]), start=1)),
        dict(enumerate(map(TrumpOdds, learned["in_play"]), start=1)),
        leads,
    )
