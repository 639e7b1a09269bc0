"""From a player's clues to the odds of each hidden card, and to how that player seems to play."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import fsum, prod
from typing import Final, TypeAlias

from p2pcards.bots.expert.card_sets import TRUMPS, CardSet, singles
from p2pcards.bots.expert.clues import Choice, Clue

Odds: TypeAlias = dict[CardSet, float]
"""For one hidden place in a hand, the chance of each card."""

_LEAST: Final = 1e-12
"""No chance falls below this, so that the oddest play still leaves a hand that fits it."""


@dataclass(frozen=True)
class Style:
    """A way to play, by how often it departs from a beginner's habits."""

    share: float
    """Of all players, before they have moved."""
    passing_over: Mapping[Choice, tuple[float, float]]
    """How much less likely a choice is for each plain card, and each trump, that it passes over."""
    habitual: Mapping[Choice, float]
    """The chance of a beginner's choice where there is always another, if it is not 1."""
    lavish: float
    as_beginner: float
    """The share of trials in which it is played as a beginner, and not by the network."""


# The factors were fitted to foretell the hidden cards: the first style's in `easy`'s hands, and the
# second's in those of `strong` and of the networks.
BEGINNER: Final = Style(
    share=0.5,
    passing_over={
        "attack": (0.01, 0.01),
        "pass": (0.01, 0.01),
        "beat": (0.01, 0.01),
        "take": (0.01, 0.01),
        "take several": (0.4, 0.25),
    },
    habitual={},
    lavish=0.01,
    as_beginner=1,
)
SHREWD: Final = Style(
    share=0.5,
    passing_over={
        "attack": (0.55, 0.65),
        "pass": (0.05, 0.3),
        "beat": (0.15, 0.6),
        "take": (0.4, 1),
        "take several": (0.4, 0.6),
    },
    habitual={"attack": 0.55, "beat": 0.65},
    lavish=0.5,
    as_beginner=0.3,
)
STYLES: Final = (BEGINNER, SHREWD)


class Reading:
    """One player's hidden cards, supposing that the player has this style.

    Nobody sees whether a played card was an old one or a fresh one. So each place is a blend of the
    places that it may be, and they stay in the order in which they were filled.
    """

    def __init__(self, style: Style, candidates: CardSet, dealt: int, undealt: CardSet) -> None:
        self.style, self.chance = style, style.share
        self._candidates = candidates
        self.places = [self._evenly(candidates & ~undealt)] * dealt if dealt else []

    def draw_up(self, hidden: int) -> None:
        if hidden > len(self.places):
            self.places += [self._evenly(self._candidates)] * (hidden - len(self.places))

    def follow(self, clue: Clue) -> None:
        self.draw_up(clue.hidden)
        for card in singles(clue.revealed):
            self._take_out(card)
        style = self.style
        self.chance *= style.lavish if clue.lavish else style.habitual.get(clue.choice, 1)
        factors = {
            card: style.passing_over[clue.choice][card & TRUMPS > 0]
            for card in singles(clue.passed_over & (self._candidates | clue.known))
        }
        self.chance *= prod([factors.pop(card) for card in singles(clue.passed_over & clue.known)])
        if factors or clue.revealed:
            self.places = [self._reweighed(place, factors) for place in self.places]

    def _take_out(self, card: CardSet) -> None:
        chances = [place[card] for place in self.places]
        total, earlier, kept = fsum(chances), 0.0, []
        self.chance *= total
        self._candidates ^= card
        for chance, place, following in zip(chances, self.places, self.places[1:], strict=False):
            earlier += chance / total
            later = max(0, 1 - earlier)
            kept.append(
                {
                    one: later * place[one] + earlier * following[one]
                    for one in singles(self._candidates)
                }
            )
        self.places = kept

    def _reweighed(self, place: Odds, factors: Odds) -> Odds:
        place = place | {card: place[card] * factor for card, factor in factors.items()}
        total = fsum(place.values())
        self.chance *= total
        return {card: chance / total + _LEAST for card, chance in place.items()}

    def _evenly(self, cards: CardSet) -> Odds:
        chance = 1 / cards.bit_count()
        return {card: chance if card & cards else _LEAST for card in singles(self._candidates)}


def read_hand(
    clues: Sequence[Clue], unseen: CardSet, hidden: int, undealt: CardSet
) -> list[Reading]:
    """A reading for each style, from the clues of one player, who now has `hidden` unseen cards."""
    candidates = unseen | sum(clue.revealed for clue in clues)
    dealt = clues[0].hidden if clues else hidden
    readings = [Reading(style, candidates, dealt, undealt) for style in STYLES]
    for clue in clues:
        for reading in readings:
            reading.follow(clue)
        total = fsum(reading.chance for reading in readings)
        for reading in readings:
            reading.chance = reading.chance / total + _LEAST
    for reading in readings:
        reading.draw_up(hidden)
    return readings
