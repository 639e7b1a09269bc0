"""Who attacks, defends and throws in: each for themselves, or even seats against odd ones."""

from functools import cache

from p2pcards.games.bout_game import BoutGame
from p2pcards.games.hands import Holdings, clockwise, next_with_cards


def next_in_team(hands: Holdings, seat: int) -> int | None:
    """The first seat with cards of this seat's team, going left, with the seat itself last."""
    players = len(hands)
    team = ((seat + step) % players for step in range(2, players + 1, 2))
    return next((other for other in team if hands[other]), None)


def transfer_target(hands: Holdings, attacker: int, defender: int, teams: bool) -> int | None:
    target = next_in_team(hands, attacker) if teams else next_with_cards(hands, defender)
    return None if target == defender else target


@cache
def opponents(players: int, attacker: int, defender: int, teams: bool) -> tuple[int, ...]:
    """The defender's opponents, clockwise from the attacker."""
    seats = clockwise(attacker, players)
    return tuple(seats[::2] if teams else [seat for seat in seats if seat != defender])


def throwers(
    game: BoutGame, hands: Holdings, attacker: int, defender: int, teams: bool
) -> tuple[int, ...]:
    """Those who may throw in, in the order in which they are asked."""
    if not game.throws_in:
        return ()
    if game.only_neighbours_throw:
        return _neighbours(hands, attacker, defender, teams)
    return opponents(len(hands), attacker, defender, teams)


def _neighbours(hands: Holdings, attacker: int, defender: int, teams: bool) -> tuple[int, ...]:
    """The attacker, and the first opponent with cards on the defender's left."""
    against = opponents(len(hands), attacker, defender, teams)
    leftwards = clockwise(defender, len(hands))
    other = next((seat for seat in leftwards if seat in against and hands[seat]), attacker)
    return (attacker,) if other == attacker else (attacker, other)


def fools(hands: Holdings, teams: bool) -> tuple[int, ...] | None:
    """After the drawing: the fools, who are nobody in a draw, or None if the deal goes on."""
    holding = [seat for seat, hand in enumerate(hands) if hand]
    if not teams or not holding:
        return tuple(holding) if len(holding) < 2 else None
    sides = {seat % 2 for seat in holding}
    return tuple(range(sides.pop(), len(hands), 2)) if len(sides) == 1 else None


def next_pair(
    hands: Holdings, attacker: int, defender: int, taken: bool, teams: bool
) -> tuple[int, int]:
    """The attacker and the defender of the next bout, in a deal that goes on."""
    stays = bool(hands[defender]) and not taken
    if not teams:
        following = defender if stays else next_with_cards(hands, defender)
        return following, next_with_cards(hands, following)
    of_attack, of_defence = next_in_team(hands, attacker), next_in_team(hands, defender)
    assert of_attack is not None and of_defence is not None
    if taken:
        return of_attack, of_defence
    return defender if stays else of_defence, of_attack
