"""What `play`, `host`, `join` and `resume` share: who plays the seat, and the terms of a table."""

import argparse
import os
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, closing
from functools import partial
from pathlib import Path
from typing import TypeAlias

import trio

from p2pcards.bots.bot_files import BotFile, read_bot
from p2pcards.bots.levels import LEVELS, read_level
from p2pcards.cli.option_flags import add_option_flags, options_from
from p2pcards.cli.seat_flags import add_table_flags, settings_from
from p2pcards.driver.bot_player import BotPlayer
from p2pcards.driver.links.message_trace import TRACE, tracing
from p2pcards.driver.resources import Resources
from p2pcards.games.base import Game
from p2pcards.games.catalogue import NAMES, find_game
from p2pcards.games.player_counts import check_players
from p2pcards.player.events import Remark
from p2pcards.player.interface import End, Player
from p2pcards.player.settings import NewTable, Settings
from p2pcards.store.output_files import OutputKind, check_output
from p2pcards.store.profile import Profile, open_profile
from p2pcards.store.transcript import TRANSCRIPT_COPY
from p2pcards.words import Phrase, UserError, say

UNFINISHED = 3

_Sit: TypeAlias = Callable[[Player, Settings], Awaitable[End]]


def add_seat_flags(parser: argparse.ArgumentParser, *, network: bool = True) -> None:
    level, file = say("seats.level"), say("seats.file")
    about_bot = say("seats.help_bot", levels=LEVELS)
    parser.add_argument("--bot", type=read_bot, metavar=level, help=about_bot)
    parser.add_argument("--json", action="store_true", help=say("seats.help_json"))
    for flag, kind, help in (
        ("--transcript", TRANSCRIPT_COPY, say("seats.help_transcript")),
        ("--trace", TRACE, say("seats.help_trace")),
    ):
        parser.add_argument(flag, type=partial(_output_path, kind), metavar=file, help=help)
    add_table_flags(parser, network=network)


def _output_path(kind: OutputKind, typed: str) -> Path:
    """Checked now, not only when the match is over."""
    path = Path(os.path.expanduser(typed)).absolute()
    check_output(path, kind)
    return path


def add_terms(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar=say("seats.game"), help=", ".join(NAMES))
    parser.add_argument("--bots", type=int, metavar="K", help=say("seats.help_bots"))
    parser.add_argument(
        "--level",
        type=read_level,
        default="easy",
        metavar=say("seats.level"),
        help=say("seats.help_level", levels=LEVELS),
    )
    parser.add_argument("--deals", type=int, metavar="D", help=say("seats.help_deals"))
    add_option_flags(parser)


def game_from(args: argparse.Namespace) -> Game:
    if args.bots is not None and args.bots < 0:
        raise UserError(Phrase("seats.negative_bots"))
    return find_game(args.game, options_from(args))


def new_table(args: argparse.Namespace, game: Game, seats: int, bots: int) -> NewTable:
    check_players(game, seats)
    deals = args.deals
    if deals is None and (args.bot or args.json):
        # Nobody may be there to stop it.
        deals = game.default_deals(seats) or 1
    return NewTable(game, seats, (args.level,) * min(bots, seats), deals)


def open_player(args: argparse.Namespace) -> AbstractContextManager[Profile]:
    """A person who is new to this machine is asked their name first."""
    if not (args.bot or args.json):
        from p2pcards.ui.first_run import ask_name, needs_name

        if needs_name(args.name):
            ask_name(plain=args.plain)
    return open_profile(args.name)


def take_seat(
    args: argparse.Namespace,
    sit: _Sit,
    *,
    practice: bool = False,
) -> int:
    settings = settings_from(args)
    if args.trace:
        sit = partial(_sit_traced, args.trace, sit)
    if args.bot or args.json:
        return 0 if _sit_program(args, sit, settings) is End.FINISHED else UNFINISHED
    from p2pcards.ui.table_session import run_at_table

    end = run_at_table(lambda player: sit(player, settings), plain=args.plain, practice=practice)
    return 0 if end in (End.FINISHED, End.WITHDREW) else UNFINISHED


async def _sit_traced(path: Path, sit: _Sit, player: Player, settings: Settings) -> End:
    with tracing(path, lambda text: player.tell(Remark(text, warning=True))):
        return await sit(player, settings)


def _sit_program(args: argparse.Namespace, sit: _Sit, settings: Settings) -> End:
    from p2pcards.ui.programs.json_mode import JsonPlayer, JsonPrinter

    if not args.bot:
        return trio.run(sit, JsonPlayer(watching=getattr(args, "watch", False)), settings)
    from p2pcards.ui.programs.bot_mode import MilestonePrinter, ReportedBot

    report = JsonPrinter().tell if args.json else MilestonePrinter().tell
    if not isinstance(args.bot, BotFile):
        bot = BotPlayer(args.bot, settings.pace, Resources())
        return trio.run(sit, ReportedBot(bot, report), settings)
    from p2pcards.bots.bot_process import BotProcess
    from p2pcards.ui.programs.file_bot_mode import FileBotPlayer

    # The file is loaded first, so that a broken one never takes a seat.
    with closing(BotProcess(args.bot)) as process:
        player = FileBotPlayer(process, settings.pace, json=args.json)
        return trio.run(sit, ReportedBot(player, report), settings)
