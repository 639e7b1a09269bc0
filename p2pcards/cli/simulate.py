"""`p2pcards simulate`: open-handed matches between bots, with confidence intervals."""

import argparse
import random
import sys
from typing import Final

from p2pcards.bots.bot_files import read_bots
from p2pcards.bots.levels import LEVELS
from p2pcards.bots.matches import Simulation, Totals
from p2pcards.cli.option_flags import add_option_flags, options_from
from p2pcards.games.catalogue import NAMES, find_game
from p2pcards.games.player_counts import check_players
from p2pcards.ui.programs.json_output import print_json
from p2pcards.ui.report.simulation_text import totals_json, totals_lines, with_progress
from p2pcards.words import Phrase, UserError, say

MOST_DEALS: Final = 1_000_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar=say("seats.game"), help=say("bots.help_game", games=NAMES))
    parser.add_argument(
        "--bots",
        required=True,
        metavar="{0},{0},...".format(say("seats.level")),
        help=say("bots.help_bots", levels=LEVELS),
    )
    parser.add_argument(
        "--deals", required=True, type=int, metavar="D", help=say("bots.help_deals")
    )
    parser.add_argument("--seed", type=int, metavar="S", help=say("bots.help_seed"))
    parser.add_argument("--mirror", action="store_true", help=say("bots.help_mirror"))
    add_option_flags(parser)
    parser.add_argument("--json", action="store_true", help=say("bots.help_json"))
    parser.epilog = say("bots.example")


def run(args: argparse.Namespace) -> int:
    simulation = _read(args)
    matches = simulation.play_all()
    if sys.stderr.isatty() and not args.plain:
        matches = with_progress(matches, simulation.deals)
    totals = Totals(simulation, list(matches))
    if args.json:
        print_json(totals_json(totals))
    else:
        print(*totals_lines(totals), sep="\n")
    return 0


def _read(args: argparse.Namespace) -> Simulation:
    game = find_game(args.game, options_from(args))
    levels = tuple(read_bots(args.bots))
    try:
        check_players(game, len(levels))
    except UserError as error:
        raise UserError(error.reason, error.hint or Phrase("bots.a_level_for_each_seat")) from None
    if not 1 <= args.deals <= MOST_DEALS:
        raise UserError(Phrase("bots.deals_range", most=MOST_DEALS))
    seed = random.randrange(1_000_000) if args.seed is None else args.seed
    return Simulation(game, levels, args.deals, seed, args.mirror)
