"""Samples the other seats' hands, each as often as it explains their calls and their cards.

A Metropolis chain exchanges unseen cards between the hands and the stock. A void is never broken.
All other evidence only makes a hand more or less likely, since people play as they please.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Final, NamedTuple

from p2pcards.bots.expert.napoleon.auction_habits import Sign, chance_above, signs
from p2pcards.bots.expert.napoleon.card_habits import FIRST_LEAD, Habits
from p2pcards.bots.expert.napoleon.card_masks import (
    SUIT_OF,
    SUIT_SIZE,
    WHOLE_PACK,
    bits_of,
    mask_of,
)
from p2pcards.bots.expert.napoleon.trick_model import TrickTurn, turns_so_far, usual_card
from p2pcards.bots.napoleon_hands import likely_deals
from p2pcards.games.base import Faces
from p2pcards.games.napoleon import NapoleonState

_WARM_UP: Final = 12
"""The first samples are dropped, as they still resemble the deal from which the chain started."""
_ODD_FOLLOW: Final = 0.1
"""How likely a card is that breaks the habit, against one that keeps it."""
_ODD_CHOICE: Final = 0.35
"""The same for a lead or a discard, where tastes differ more."""
_ODD_TRUMPS: Final = 50
"""Trumps that give up this much of the odds are named a quarter as often as the best."""
_SWAP_GAIN: Final = 80
"""How much better the odds of a hand look after a swap than they did in the auction."""


class SampledDeal(NamedTuple):
    hands: list[int]
    drawn: int
    """The card that a swap would bring."""


class SeatEvidence:
    """What one seat has shown of its hand. It lives for one search, which bounds its memory."""

    def __init__(
        self,
        told: Sequence[Sign],
        plays: Sequence[tuple[TrickTurn, int]],
        swapped: bool,
        habits: Habits,
    ) -> None:
        self._told, self._plays, self._swapped, self._habits = told, plays, swapped, habits
        self._played = sum(card for _, card in plays)
        self._known: dict[int, float] = {}
        self._lacks = 0
        for turn, card in plays:
            if not card & turn.led and turn.led:
                self._lacks |= turn.led if card & turn.trumps else turn.led | turn.trumps

    def likelihood(self, hand: int) -> float:
        """Of all that the seat has done, if these are the cards that it has left."""
        if hand & self._lacks:
            return 0
        if not self._plays:
            return self._of_calls(hand)
        if hand not in self._known:
            whole = hand | self._played
            self._known[hand] = self._of_calls(whole) * self._of_plays(whole)
        return self._known[hand]

    def _of_calls(self, hand: int) -> float:
        chance = 1.0
        for odds, threshold, above in self._told:
            margin = odds.of(hand) - threshold
            if self._swapped:
                # One card has changed since the calls, so they say less about this hand.
                margin = (margin - _SWAP_GAIN * (not above)) * 2 // 3
            chance *= chance_above(margin if above else -margin)
        return chance

    def _of_plays(self, hand: int) -> float:
        chance = 1.0
        for turn, card in self._plays:
            if not turn.trumps:
                trumps = SUIT_OF[card]
                choices = self._habits.odds_in_play[turn.needed].choices(hand)
                named = next(odds for odds, suit in choices if suit == trumps)
                loss = (max(choices)[0] - named) / _ODD_TRUMPS
                chance /= (1 + loss) * (1 + loss * loss)
                usual = self._habits.lead(hand, trumps, turn.unplayed, FIRST_LEAD, turn.needed)
            else:
                usual = usual_card(turn, hand, self._habits.lead)
            if card != usual:
                forced_suit = turn.led and card & (turn.led | turn.trumps)
                chance *= _ODD_FOLLOW if forced_suit else _ODD_CHOICE
            hand ^= card
        return chance


class HandChain:
    """The hands of a deal that fits the evidence, and the steps that lead to another."""

    def __init__(self, state: NapoleonState, faces: Faces, habits: Habits, rng: Random) -> None:
        self._random = rng.random
        start, seats = next(likely_deals(state, faces, rng)), range(len(state.hands))
        self._hands = [mask_of(start[slot] for slot in hand) for hand in state.hands]
        self._others = [seat for seat in seats if seat != state.to_move and state.hands[seat]]
        self._unseen = WHOLE_PACK ^ mask_of(faces.values())
        past, _ = turns_so_far(state)
        self._likelihoods = [
            SeatEvidence(
                told,
                [(turn, card) for turn, card in past if turn.seat == seat],
                swapped=seat == state.declarer and state.swapped is not None,
                habits=habits,
            ).likelihood
            for seat, told in enumerate(signs(state, habits.odds_as_dealt))
        ]
        self._fits = [self._likelihoods[seat](self._hands[seat]) for seat in seats]
        # The unseen cards, first those in hands, and the seat that holds each of these.
        held = [(seat, card) for seat in self._others for card in bits_of(self._hands[seat])]
        self._holders = [seat for seat, _ in held]
        self._cards = [card for _, card in held]
        self._cards += bits_of(self._unseen ^ sum(self._cards))

    @property
    def steps(self) -> int:
        """How many exchanges are tried for one sample."""
        return len(self._holders)

    def samples(self) -> Iterator[SampledDeal]:
        for _ in range(_WARM_UP):
            self._exchange_cards()
        while True:
            self._exchange_suits()
            self._exchange_cards()
            place = self.steps + int(self._random() * (len(self._cards) - self.steps))
            yield SampledDeal(self._hands.copy(), self._cards[place])

    def _exchange_cards(self) -> None:
        """Offers each card in a hand in exchange for any other unseen card."""
        cards, holders, hands, fits = self._cards, self._holders, self._hands, self._fits
        likelihoods, random, held, unseen = self._likelihoods, self._random, self.steps, len(cards)
        for place, seat in enumerate(holders):
            other_place = int(random() * unseen)
            both = cards[place] | cards[other_place]
            if other_place >= held:
                fit = likelihoods[seat](hands[seat] ^ both)
                if fit <= fits[seat] * random():
                    continue
            else:
                if (other := holders[other_place]) == seat:
                    continue
                fit = likelihoods[seat](hands[seat] ^ both)
                other_fit = likelihoods[other](hands[other] ^ both)
                if fit * other_fit <= fits[seat] * fits[other] * random():
                    continue
                hands[other] ^= both
                fits[other] = other_fit
            hands[seat] ^= both
            fits[seat] = fit
            cards[place], cards[other_place] = cards[other_place], cards[place]

    def _exchange_suits(self) -> None:
        """Offers to exchange two suits, in each rank of which both cards are unseen.

        Card by card, a high bidder's long suit would hardly ever turn into another suit.
        """
        one = int(self._random() * 4)
        two = (one + 1 + int(self._random() * 3)) % 4 * SUIT_SIZE
        one *= SUIT_SIZE
        ranks = self._unseen >> one & self._unseen >> two & 511
        hands, fits, gain = self._hands.copy(), self._fits.copy(), 1.0
        for seat in self._others:
            differing = (hands[seat] >> one ^ hands[seat] >> two) & ranks
            hands[seat] ^= differing << one | differing << two
            fits[seat] = self._likelihoods[seat](hands[seat])
            gain *= fits[seat] / self._fits[seat]
        if gain > self._random():
            self._hands, self._fits = hands, fits
            self._cards = [
                card ^ (rank << one | rank << two)
                if (rank := (card >> one | card >> two) & ranks)
                else card
                for card in self._cards
            ]
