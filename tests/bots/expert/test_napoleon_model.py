"""The expert's quick model of Napoleon against the rules, and the hands that it samples."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from p2pcards.bots.expert.napoleon.auction_habits import AuctionTree, Limits
from p2pcards.bots.expert.napoleon.card_habits import learned_habits
from p2pcards.bots.expert.napoleon.card_masks import BIT, SUIT_MASKS, mask_of
from p2pcards.bots.expert.napoleon.contract_trials import settlement
from p2pcards.bots.expert.napoleon.hidden_hands import HandChain
from p2pcards.bots.expert.napoleon.trick_model import makes_bid, turns_so_far, usual_card
from p2pcards.bots.open_play import shuffled_deal
from p2pcards.bots.search import acts_of
from p2pcards.games.base import Setup
from p2pcards.games.catalogue import find_game
from p2pcards.games.napoleon import PLAY
from tests.games.dealing import cards, dealt, play

CARD = {bit: card for card, bit in BIT.items()}


def at_first_lead(players, rng):
    game = find_game("napoleon", {"stake": rng.randint(1, 50), "ante": rng.randrange(5)})
    deal = shuffled_deal(game, Setup(players, rng.randrange(players), pot=rng.randrange(99)), rng)
    while deal.state.phase != "play":
        legal = deal.legal()
        # Mostly low bids, or hardly any would be made.
        weights = [
            {"pass": 20, "bid": 9 / 3 ** (move.number or 0)}.get(move.verb, 0.2) for move in legal
        ]
        deal.make(rng.choices(legal, weights)[0])
    return deal


def masks(deal):
    return [mask_of(deal.hand(seat)) for seat in range(len(deal.state.hands))]


def samples(deal, count, rng):
    state = deal.state
    faces = deal.sight(state.to_move).faces
    chain = HandChain(state, faces, learned_habits(len(state.hands)), rng)
    return list(islice(chain.samples(), count))


@pytest.mark.parametrize("players", range(2, 7))
def test_a_trial_ends_as_the_game_does_from_any_position(players):
    rng, lead, endings = Random(players), learned_habits(players).lead, Counter()
    for _ in range(100):
        deal = at_first_lead(players, rng)
        for _ in range(rng.randrange(2 * players)):
            if not deal.state.outcome:
                deal.make(rng.choice(deal.legal()))
        if deal.state.outcome:
            continue
        start, move = deal.state, rng.choice(deal.legal())
        made = makes_bid(turns_so_far(start)[1], masks(deal), lead, BIT[move.cards[0]])
        deal.make(move)
        while (seat := deal.state.to_move) is not None:
            card = usual_card(turns_so_far(deal.state)[1], masks(deal)[seat], lead)
            deal.make(PLAY[CARD[card]])
        outcome = deal.state.outcome
        for seat, payment in enumerate(outcome.payments):
            assert settlement(start, made, seat) == (payment, outcome.pot)
        endings[made] += 1
    assert min(endings[True], endings[False]) >= 5


@pytest.mark.parametrize(
    ("limits", "declarer", "bid", "napoleon"),
    [
        ([(0, 0), (0, 0), (0, 0)], 0, 1, False),
        ([(0, 3), (2, 3), (0, 2)], 0, 3, False),
        ([(0, 2), (0, 3), (0, 3)], 2, 3, False),
        ([(2, 2), (4, 4), (0, 4)], 1, 4, False),
        ([(0, 5), (5, 5), (0, 5)], 0, 5, True),
    ],
)
def test_an_auction_goes_to_the_highest_limit(limits, declarer, bid, napoleon):
    state = shuffled_deal(find_game("napoleon"), Setup(3, 0), Random(0)).state
    end = AuctionTree(state).end([Limits(*one) for one in limits])
    assert (end.declarer, end.bid, end.napoleon) == (declarer, bid, napoleon)


@pytest.mark.parametrize("players", [2, 4, 6])
def test_sampled_hands_hold_only_unseen_cards_and_respect_every_void(players):
    rng, voids_met = Random(players), 0
    for _ in range(8):
        deal, lacks = at_first_lead(players, rng), [0] * players
        while (seat := deal.state.to_move) is not None:
            played = mask_of(deal.faces[slot] for slot in deal.state.shown)
            for hands, drawn in samples(deal, 4, rng):
                assert hands[seat] == masks(deal)[seat]
                assert [hand.bit_count() for hand in hands] == list(map(len, deal.state.hands))
                assert (sum(hands) + drawn + played).bit_count() == 5 * players + 1
                assert not any(hand & void for hand, void in zip(hands, lacks, strict=True))
            move = rng.choice(deal.legal())
            for void in deal.state.voids(acts_of([move], deal.faces)[0], deal.faces):
                lacks[seat] |= mask_of(void.cards)
                voids_met += 1
            deal.make(move)
    assert voids_met >= 5


HANDS = ["6C 7C 8D 9H 10S", "AH KH QH 6D 7D", "6S 7S 8C 9D 8H", "6H 7H 8S 9C 10D"]


def test_a_high_bidder_gets_the_aces_and_a_long_suit_of_any_kind():
    deal = play(dealt("napoleon", HANDS), "bid 1, bid 4, pass")
    hands = [sample.hands for sample in samples(deal, 300, Random(1))]
    aces = mask_of(cards("AC AD AH AS"))
    bidder, passer = (sum((one[seat] & aces).bit_count() for one in hands) for seat in (1, 2))
    assert bidder > 1.5 * passer
    longest = Counter(
        max(SUIT_MASKS, key=lambda suit: (one[1] & suit).bit_count()) for one in hands
    )
    assert min(longest[suit] for suit in SUIT_MASKS) > 25


def test_a_defender_who_let_the_declarer_win_seldom_gets_the_higher_card():
    deal = play(dealt("napoleon", HANDS), "bid 1, bid 3, pass, pass, pass, keep, play KH, play 8H")
    ace = mask_of(cards("AH"))
    hands = [sample.hands for sample in samples(deal, 400, Random(2))]
    under, yet_to_play = (sum(bool(one[seat] & ace) for one in hands) for seat in (2, 0))
    assert 2 * under < yet_to_play
