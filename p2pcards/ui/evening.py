"""From the lobby to a table or a replay, and back, until the player quits."""

from contextlib import closing
from pathlib import Path

from p2pcards.driver.settings import Settings
from p2pcards.ui.lobby import Lobby, Visit
from p2pcards.ui.teletype import Teletype
from p2pcards.ui.terminal import is_capable
from p2pcards.words import UserError


def run_lobby(name: str | None, settings: Settings, *, plain: bool) -> None:
    teletype = Teletype() if plain or not is_capable() else None
    with closing(Lobby(name, settings)) as lobby:
        while plan := _choose(lobby, teletype):
            try:
                if isinstance(plan, Path):
                    from p2pcards.ui.replay import show_replay

                    show_replay(plan, plain=teletype is not None)
                elif not _visit(plan, lobby, teletype):
                    return
            except UserError as error:
                lobby.note_failure(error)


def _choose(lobby: Lobby, teletype: Teletype | None) -> Visit | Path | None:
    if teletype:
        from p2pcards.ui.line_lobby import LineLobby

        LineLobby(lobby, teletype).run()
    else:
        from p2pcards.ui.lobby_screen import show_lobby

        show_lobby(lobby)
    return lobby.plan


def _visit(visit: Visit, lobby: Lobby, teletype: Teletype | None) -> bool:
    """Returns whether to go back to the lobby: not for one who keeps a seat for later."""
    from p2pcards.driver.player import End
    from p2pcards.ui.console import sit_in_lines, sit_on_screen

    if teletype:
        departure = sit_in_lines(visit.sit, teletype, practice=visit.practice)
    else:
        departure = sit_on_screen(visit.sit, practice=visit.practice)
        if departure.parting:
            lobby.note_parting(departure.parting)
    return not departure.interrupted and departure.end is not End.KEPT
