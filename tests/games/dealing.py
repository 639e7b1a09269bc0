"""Deals and positions for the tests of the rules, written in card notation."""

from dataclasses import replace
from random import Random

import pytest

from p2pcards.cards import pack
from p2pcards.games.base import IllegalMove, Setup
from p2pcards.games.bouts import BoutState
from p2pcards.games.catalogue import find_game
from p2pcards.games.notation import read_card
from p2pcards.games.open_deal import OpenDeal


def cards(text):
    return [read_card(card) for card in text.split()]


def written(some):
    return " ".join(map(str, some))


def start(name, players, top="", options=None, dealer=0, **setup):
    """The deck is `top`, then the rest of the pack in rising order."""
    game = find_game(name, options or {})
    deck = cards(top)
    deck += [card for card in pack(game.pack_size(players)) if card not in deck]
    return OpenDeal(game, Setup(players, dealer, **setup), deck)


def dealt(name, hands, then="", options=None, **setup):
    """For games dealt one card at a time: seat 0 deals these hands, and `then` comes next."""
    circuits = zip(*(hand.split() for hand in (*hands[1:], hands[0])), strict=True)
    top = " ".join(card for circuit in circuits for card in circuit)
    return start(name, len(hands), f"{top} {then}", options, **setup)


def position(name, hands, stock="", options=None, **setup):
    """A Durak at an empty table, with any hands. Seat 0 is to move, and spades are trumps."""
    deal = start(name, len(hands), options=options, first=False, **setup)
    slot = {card: slot for slot, card in deal.faces.items()}
    trump_slot = slot[read_card("AS")]
    deal.state = replace(
        deal.state,
        hands=tuple(tuple(sorted(slot[card] for card in cards(hand))) for hand in hands),
        stock=tuple(slot[card] for card in cards(stock)),
        out=tuple(seat for seat, hand in enumerate(hands) if not hand),
        trump_slot=None if deal.state.trump_slot is None else trump_slot,
        shown=frozenset({trump_slot}),
        to_move=0,
    )
    if isinstance(deal.state, BoutState):
        deal.state = replace(deal.state, bout=0).open_bout(0)
    return deal


def play(deal, moves):
    for text in moves.split(", "):
        deal.make(deal.read(text))
    return deal


def refusal(deal, text):
    before = deal.state
    with pytest.raises(IllegalMove) as refused:
        play(deal, text)
    assert deal.state is before
    return str(refused.value)


def legal(deal):
    return {str(move) for move in deal.legal()}


def hand(deal, seat):
    return written(deal.hand(seat))


def view(deal):
    return deal.state.view(deal.faces)


def shuffled(game, setup, chance: Random):
    deck = list(pack(game.pack_size(setup.players)))
    chance.shuffle(deck)
    return deck


def some_move(moves, chance: Random):
    """Any legal move, but mostly a low card, so that deals end by play."""
    with_cards = [move for move in moves if move.cards]
    if with_cards and chance.random() < 0.97:
        return min(chance.choices(with_cards, k=3), key=lambda move: move.cards[-1])
    return chance.choice(moves)
