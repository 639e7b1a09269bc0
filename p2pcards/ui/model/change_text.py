"""Changes between deals in words: proposals, last deals, sitting out and stand-ins."""

from p2pcards.games.catalogue import title
from p2pcards.games.option_words import differences
from p2pcards.player import events
from p2pcards.ui.model.table_state import TableState
from p2pcards.words import say


def proposal_text(proposed: events.Proposed) -> str:
    return say("between.proposes", name=proposed.name, what=_subject(proposed))


def votes_text(proposed: events.Proposed) -> str:
    """Who has answered; once all have, what comes of it."""
    if proposed.declined == (proposed.name,):
        return say("between.withdrawn", what=_subject(proposed))
    if proposed.declined:
        return say("between.declined", names=proposed.declined, what=_subject(proposed))
    if proposed.awaited:
        return say("between.votes", agreed=proposed.agreed, awaited=proposed.awaited)
    return say("between.agreed", what=_subject(proposed))


def plan_text(state: TableState) -> str:
    """What this player has chosen that is still in force."""
    if state.sitting_out:
        return say("between.i_come_back" if state.sitting_out.coming_back else "between.i_sit_out")
    plan = state.plans.get(state.me.name) if state.me else None
    parts = [say("between.i_have_standin")] if state.stood_in else []
    return " ".join([*parts, *([say(f"between.i_plan_{plan}")] if plan else [])])


def player_notes(state: TableState, *, short: bool = False) -> dict[str, str]:
    """What stands beside each name, for those who have something."""
    notes = {}
    for name in (*state.names, *state.away):
        kinds = ["standin"] * (name in state.stand_ins) + ["away"] * (name in state.away)
        kinds += [state.plans[name]] if name in state.plans else []
        kinds += ["thinking"] * (name in state.thinking)
        if kinds:
            notes[name] = ", ".join(
                say(f"between.mark_{kind}" if short else f"between.note_{kind}") for kind in kinds
            )
    return notes


def hurry_text(state: TableState) -> str:
    if not (names := state.hurried_by):
        return ""
    return say("between.hurried", names=names, count=len(names))


def upgrade_text(names: tuple[str, ...]) -> str:
    return say("between.must_upgrade", names=names)


def _subject(proposed: events.Proposed) -> str:
    if (game := proposed.game) is None:
        if proposed.level:
            from p2pcards.bots.levels import LEVELS

            # A later release may propose a level that has no name here.
            level = proposed.level
            name = say(f"lobby.level_{level}") if level in LEVELS else level
            return say("between.bot_more", level=name)
        return say("between.bot_less", name=proposed.bot)
    deals = proposed.deals
    parts = [say("console.deals", count=deals) if deals else say("console.until_stopped")]
    parts += [str(setting).lower() for setting in differences(game)]
    return f"{title(game.name)} ({'; '.join(parts)})"
