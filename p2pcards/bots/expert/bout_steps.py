"""The moves that the expert considers in a Durak of bouts."""

from itertools import combinations

from p2pcards.bots.expert.bout_position import BoutPosition
from p2pcards.bots.expert.card_sets import BEATERS, PLAIN, TRUMPS, CardSet, of_same_ranks, singles
from p2pcards.bots.expert.step_notation import PASS, TAKE, Step


def bout_steps(position: BoutPosition) -> list[Step]:
    hand = position.hands[position.mover]
    if not position.table:
        return _attacks(position, hand)
    if position.mover == position.defender:
        return _defences(position, hand)
    return [PASS, *[("add", card, 0) for card in singles(hand & of_same_ranks(position.table))]]


def cheapest_answers(hand: CardSet, unbeaten: CardSet) -> tuple[CardSet, CardSet]:
    """The cheapest cards that beat as many as can be beaten, and the cards that are left."""
    answers = left = 0
    for attack in reversed(singles(unbeaten)):
        if enough := BEATERS[attack] & hand & ~answers:
            answers |= singles(enough)[0]
        else:
            left |= attack
    return answers, left


def _attacks(position: BoutPosition, hand: CardSet) -> list[Step]:
    """More cards of a rank can be added later, so they go together only to block a transfer."""
    sets = list(singles(hand))
    if position.game.transfers:
        for rank in singles(of_same_ranks(hand) & TRUMPS):
            both = hand & of_same_ranks(rank)
            for cards in (both & PLAIN, both) if both & TRUMPS else (both,):
                if 1 < cards.bit_count() <= position.limit:
                    sets.append(cards)
    elif not position.game.throws_in and position.limit > 1:
        sets += _with_pairs(hand, position.limit)
    return [("attack", cards, 0) for cards in sets]


def _with_pairs(hand: CardSet, limit: int) -> list[CardSet]:
    """A big hand has thousands of such attacks, so only its cheapest pairs and cards are used."""
    pairs, odd = [], 0
    for card in singles(hand):
        if twin := odd & of_same_ranks(card):
            pairs.append(twin | card)
        odd ^= twin or card
    bases = pairs[:4]
    if limit >= 5:
        bases += map(sum, combinations(pairs[:3], 2))
    return list(dict.fromkeys(base | card for base in bases for card in singles(hand ^ base)[:3]))


def _defences(position: BoutPosition, hand: CardSet) -> list[Step]:
    unbeaten, game = position.unbeaten, position.game
    steps: list[Step] = []
    if not game.takes_beaten_cards:
        for attack in singles(unbeaten):
            steps += [("beat", card, attack) for card in singles(hand & BEATERS[attack])[:3]]
    elif not cheapest_answers(hand, unbeaten)[1]:
        # The order of beating changes nothing, so the dearest card is always answered first.
        attack = singles(unbeaten)[-1]
        for card in singles(hand & BEATERS[attack]):
            if attack == unbeaten or not cheapest_answers(hand ^ card, unbeaten ^ attack)[1]:
                steps.append(("beat", card, attack))
    if game.transfers and (fitting := hand & of_same_ranks(unbeaten)):
        spare = position.transfer_room()
        if spare > 0:
            steps += [("transfer", card, 0) for card in singles(fitting)]
        fresh = fitting & TRUMPS & ~position.shown_to_transfer
        if fresh and spare >= 0 and game.transfers_by_showing:
            steps.append(("show", fresh, 0))
    return [*steps, TAKE]
