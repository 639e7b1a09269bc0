"""What `simulate` prints: its progress, and its totals as a table or as JSON."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import assert_never

from p2pcards.bots.intervals import FEWEST_TRIALS
from p2pcards.bots.matches import MatchScore, Totals
from p2pcards.games.options import spell_setting
from p2pcards.ui.model.harmless import harmless
from p2pcards.ui.report.columns import aligned
from p2pcards.words import say


def with_progress(matches: Iterable[MatchScore], deals: int) -> Iterator[MatchScore]:
    """Passes the matches on, and keeps a line on standard error that says how far they are."""
    done, line = 0, ""
    try:
        for match in matches:
            done += match.deals
            previous, line = line, say("bots.progress", percent=100 * done // deals)
            if line != previous:
                print(f"\r{line}", end="", file=sys.stderr, flush=True)
            yield match
    finally:
        print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)


def totals_json(totals: Totals) -> dict[str, object]:
    simulation, game = totals.simulation, totals.simulation.game
    return {
        "game": game.name,
        "options": dict(game.options),
        "bots": list(map(str, simulation.levels)),
        "seed": simulation.seed,
        "deals": simulation.deals,
        "mirrored": simulation.mirrored,
        **_score_json(totals),
        "intervals": totals.intervals,
    }


def _score_json(totals: Totals) -> dict[str, object]:
    match totals.simulation.game.scoring:
        case "money":
            return {"balances": totals.balances, "mean_gains": totals.means}
        case "fools":
            return _fools_json(totals)
        case "wins and fools":
            return {**_fools_json(totals), "wins": totals.wins}


def _fools_json(totals: Totals) -> dict[str, object]:
    deals = {"decided": totals.decided, "draws": totals.draws, "stopped": totals.stopped}
    fools, shares, intervals = totals.fools, totals.means, totals.intervals
    teams = [
        {"bots": team, "fools": fools[one], "fool_share": shares[one], "interval": intervals[one]}
        for one, team in enumerate(totals.simulation.teams)
    ]
    return {**deals, "fools": fools, "fool_shares": shares, **({"teams": teams} if teams else {})}


def totals_lines(totals: Totals) -> Iterator[str]:
    simulation, game = totals.simulation, totals.simulation.game
    options = [spell_setting(name, value) for name, value in game.options.items()]
    named = f"{game.name} ({', '.join(options)})" if options else game.name
    yield say("bots.heading", game=named, deals=simulation.deals, seed=simulation.seed)
    match game.scoring:
        case "money":
            yield from _money_lines(totals)
        case "fools":
            yield from _fools_lines(totals, {})
        case "wins and fools":
            yield from _fools_lines(totals, {say("bots.column_wins"): totals.wins})
        case _:
            assert_never(game.scoring)
    fewest = FEWEST_TRIALS * simulation.trial_length * simulation.match_length
    if simulation.mirrored and None in totals.intervals and simulation.deals < fewest:
        yield say("bots.too_few_deals", deals=fewest)


def _money_lines(totals: Totals) -> Iterator[str]:
    simulation = totals.simulation
    yield say("bots.in_kopecks", matches=simulation.matches)
    balances = {say("bots.column_balance"): [f"{balance:+}" for balance in totals.balances]}
    yield from _bot_rows(totals, balances, say("bots.column_gain"), "+.2f")


def _fools_lines(totals: Totals, first_columns: Mapping[str, Sequence[object]]) -> Iterator[str]:
    if totals.simulation.mirrored and not totals.simulation.teams:
        yield say("bots.mirrored", times=totals.simulation.trial_length)
    yield say("bots.decided", decided=totals.decided, draws=totals.draws)
    if totals.stopped:
        yield say("bots.stopped", count=totals.stopped)
    counts = {**first_columns, say("bots.column_fools"): totals.fools}
    yield from _bot_rows(totals, counts, say("bots.column_share"), ".1%")


def _bot_rows(
    totals: Totals, counts: Mapping[str, Sequence[object]], mean_heading: str, form: str
) -> Iterator[str]:
    """A row for each bot or team: its levels, these columns, and its mean and interval."""
    levels = [harmless(str(level)) for level in totals.simulation.levels]
    teams = totals.simulation.teams
    names = [" + ".join(levels[bot] for bot in team) for team in teams] or levels
    columns = {say("bots.column_team" if teams else "bots.column_bot"): names, **counts}
    columns[mean_heading] = ["-" if mean is None else _figure(mean, form) for mean in totals.means]
    columns[say("bots.column_interval")] = [
        say("bots.interval", low=_figure(ends[0], form), high=_figure(ends[1], form))
        if ends
        else "-"
        for ends in totals.intervals
    ]
    yield ""
    # Partners share every result, so the first bots' figures are those of the teams.
    cells = ([heading, *map(str, values[: len(names)])] for heading, values in columns.items())
    yield from aligned(zip(*cells, strict=True))


def _figure(value: float, form: str) -> str:
    return format(value, form).replace(".", say("standings.decimal_point"))
