"""The games by name, and their options as requests and people give them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from reprlib import repr as short_repr
from types import MappingProxyType
from typing import Final

from p2pcards.games.base import Game, OptionValue
from p2pcards.games.durak_pairs import DurakPairs
from p2pcards.games.napoleon import Napoleon
from p2pcards.games.options import Choice, spell
from p2pcards.games.podkidnoy import Perevodnoy, Podkidnoy
from p2pcards.games.vnavalku import Vnavalku
from p2pcards.words import Phrase, UserError


@dataclass(frozen=True, slots=True)
class _Listing:
    make: Callable[..., Game]
    choices: tuple[Choice, ...]
    fixed: Mapping[str, OptionValue] = field(default_factory=dict)
    """The options that the name decides."""


_GAMES: Final = {
    "vnavalku": _Listing(Vnavalku, Vnavalku.choices),
    "vnavalku-notrump": _Listing(Vnavalku, Vnavalku.choices, {"trumps": False}),
    "vnavalku-5": _Listing(Vnavalku, Vnavalku.choices, {"hand": 5}),
    "vnavalku-3": _Listing(Vnavalku, Vnavalku.choices, {"hand": 3}),
    "napoleon": _Listing(Napoleon, Napoleon.choices),
    "durak-pairs": _Listing(DurakPairs, DurakPairs.choices),
    "podkidnoy": _Listing(Podkidnoy, Podkidnoy.choices),
    "perevodnoy": _Listing(Perevodnoy, Perevodnoy.choices),
}
NAMES: Final[tuple[str, ...]] = tuple(_GAMES)

_RUSSIAN_NAMES: Final = {
    "внавалку": "vnavalku",
    "наполеон": "napoleon",
    "подкидной": "podkidnoy",
    "переводной": "perevodnoy",
}
_TRUTHS: Final = {
    **dict.fromkeys(("true", "yes", "on", "да"), True),
    **dict.fromkeys(("false", "no", "off", "нет"), False),
}


def find_game(name: str, options: Mapping[str, object] = MappingProxyType({})) -> Game:
    name = _listed(name)
    listing = _GAMES[name]
    for option, value in options.items():
        _check_option(name, option, value)
    defaults = {choice.name: choice.default for choice in listing.choices}
    return listing.make(name, **{**defaults, **listing.fixed, **options})


def read_options(name: str, settings: Sequence[str]) -> dict[str, OptionValue]:
    """Reads each `OPTION=VALUE` as people type it. Of two for one option, the last stands."""
    name = _listed(name)
    options: dict[str, OptionValue] = {}
    for setting in settings:
        option, equals, text = (part.strip() for part in setting.casefold().partition("="))
        if not equals:
            raise UserError(Phrase("games.setting_form", setting=short_repr(setting)))
        option = option.replace("-", "_")
        is_number = text.isdecimal() and len(text) < 10
        options[option] = int(text) if is_number else _TRUTHS.get(text, text)
        _check_option(name, option, options[option])
    return options


def check_players(game: Game, players: int) -> None:
    if players not in game.players:
        least, most, given = game.players[0], game.players[-1], short_repr(players)
        raise UserError(
            Phrase("games.player_count", game=game.name, least=least, most=most, players=given)
        )


def option_choices(name: str) -> tuple[Choice, ...]:
    """The options that the name leaves free."""
    listing = _GAMES[_listed(name)]
    return tuple(choice for choice in listing.choices if choice.name not in listing.fixed)


def title(name: str) -> Phrase:
    return Phrase(f"games.title_{_listed(name)}")


def summary(name: str) -> Phrase:
    return Phrase(f"games.summary_{_listed(name)}")


def option_description(option: str) -> Phrase:
    return Phrase(f"games.option_{option}")


def option_values(choice: Choice) -> Phrase:
    if isinstance(choice.values, range):
        return Phrase("games.values_between", least=choice.values[0], most=choice.values[-1])
    *others, last = map(spell, choice.values)
    return Phrase("games.values_among", others=others, last=last)


def _listed(name: str) -> str:
    listed = "-".join(name.casefold().replace("_", " ").replace("-", " ").split())
    listed = _RUSSIAN_NAMES.get(listed, listed)
    if listed not in _GAMES:
        raise UserError(
            Phrase("games.unknown_game", game=short_repr(name)),
            Phrase("games.known_games", games=NAMES),
        )
    return listed


def _check_option(name: str, option: str, value: object) -> None:
    listing = _GAMES[name]
    choice = next((choice for choice in listing.choices if choice.name == option), None)
    if choice is None:
        free = [choice.name for choice in option_choices(name)]
        raise UserError(
            Phrase("games.unknown_option", game=name, option=short_repr(option)),
            Phrase("games.known_options", options=free) if free else Phrase("games.no_options"),
        )
    if not choice.allows(value):
        allowed = option_values(choice)
        raise UserError(
            Phrase("games.bad_value", option=option, allowed=allowed, value=short_repr(value))
        )
    if listing.fixed.get(option, value) != value:
        fixed = spell(listing.fixed[option])
        raise UserError(Phrase("games.contradicts_name", game=name, option=option, fixed=fixed))
