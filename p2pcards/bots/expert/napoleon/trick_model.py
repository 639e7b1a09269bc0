"""Napoleon's tricks on bit masks, for trials many times quicker than the game's own states."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from p2pcards.bots.expert.napoleon.card_habits import (
    DECLARER_LEADS,
    DEFENDER_LEADS,
    FIRST_LEAD,
    follow,
)
from p2pcards.bots.expert.napoleon.card_masks import BIT, SUIT_OF, WHOLE_PACK
from p2pcards.games.napoleon import TRICKS, NapoleonState, trick_taker

Lead: TypeAlias = Callable[[int, int, int, int, int], int]
"""`Habits.lead`, or what stands in for it while the leads are learned."""


class TrickTurn(NamedTuple):
    """What all can see when a seat is to play. A tuple, since every trial unpacks one."""

    players: int
    declarer: int
    seat: int
    needed: int
    """The tricks that the declarer must still take."""
    spare: int
    """The tricks that the declarer may still lose."""
    trumps: int = 0
    unplayed: int = WHOLE_PACK
    trumpless: int = 0
    """A bit for each seat that has shown that it has no trumps."""
    played: int = 0
    """A bit for each seat that has played to this trick."""
    led: int = 0
    best: int = 0
    taker: int = 0


def first_turn(players: int, declarer: int, bid: int) -> TrickTurn:
    return TrickTurn(players, declarer, declarer, bid, TRICKS - bid)


def turns_so_far(state: NapoleonState) -> tuple[list[tuple[TrickTurn, int]], TrickTurn]:
    """Each past turn with the card that was played at it, and the present turn."""
    past = []
    turn = first_turn(len(state.hands), state.declarer, state.bid)
    for trick in (*state.tricks, state.trick):
        for count, played in enumerate(trick, start=1):
            card, best = BIT[played.card], trick_taker(trick[:count], state.trump)
            past.append((turn, card))
            led = turn.led or SUIT_OF[card]
            turn = turn._replace(
                seat=(played.seat + 1) % turn.players,
                trumps=turn.trumps or led,
                unplayed=turn.unplayed ^ card,
                trumpless=turn.trumpless | (not card & (led | turn.trumps)) << played.seat,
                played=turn.played | 1 << played.seat,
                led=led,
                best=BIT[best.card],
                taker=best.seat,
            )
        if len(trick) == turn.players:
            won = turn.taker == turn.declarer
            needed, spare = turn.needed - won, turn.spare - (not won)
            turn = turn._replace(seat=turn.taker, needed=needed, spare=spare, played=0, led=0)
    return past, turn


def usual_card(turn: TrickTurn, hand: int, lead: Lead) -> int:
    """The card that `makes_bid` would play at this turn."""
    if not turn.led:
        role = _role(turn.players, turn.declarer, turn.seat, turn.trumps, turn.trumpless)
        return lead(hand, turn.trumps, turn.unplayed, role, turn.needed)
    rival_wins = turn.declarer in (turn.seat, turn.taker)
    rival_waits = not turn.played >> turn.declarer & 1
    return follow(hand, turn.led, turn.trumps, turn.best, rival_wins, rival_waits)


def makes_bid(turn: TrickTurn, hands: Sequence[int], lead: Lead, card: int = 0) -> bool:
    """How the deal ends if this card, or else the usual one, is played and all follow habit."""
    players, declarer, seat, needed, spare, trumps, unplayed, trumpless = turn[:8]
    played, led, best, taker = turn[8:]
    everyone, declarers_bit = (1 << players) - 1, 1 << declarer
    while True:
        if not led:
            role = _role(players, declarer, seat, trumps, trumpless)
            best = card or lead(hands[seat] & unplayed, trumps, unplayed, role, needed)
            led, taker, played, card = SUIT_OF[best], seat, 1 << seat, 0
            trumps = trumps or led
            unplayed ^= best
            seat = (seat + 1) % players
        while played != everyone:
            card = card or follow(
                hands[seat] & unplayed,
                led,
                trumps,
                best,
                seat == declarer or taker == declarer,
                not played & declarers_bit,
            )
            if card & trumps:
                if card > best or not best & trumps:
                    best, taker = card, seat
            elif not card & led:
                trumpless |= 1 << seat
            elif card > best and best & led:
                best, taker = card, seat
            unplayed ^= card
            played |= 1 << seat
            seat, card = (seat + 1) % players, 0
        if taker == declarer:
            needed -= 1
        else:
            spare -= 1
        if not needed or spare < 0:
            return not needed
        seat, led = taker, 0


def _role(players: int, declarer: int, seat: int, trumps: int, trumpless: int) -> int:
    if seat != declarer:
        return DEFENDER_LEADS + (not trumpless >> declarer & 1)
    if not trumps:
        return FIRST_LEAD
    return DECLARER_LEADS + min(2, players - (trumpless | 1 << declarer).bit_count())
