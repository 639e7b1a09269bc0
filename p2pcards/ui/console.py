"""A person at a table, on the full screen or in line mode."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from p2pcards.driver.intents import Quit
from p2pcards.driver.player import End, Player
from p2pcards.ui.line_table import LineTable
from p2pcards.ui.narration import match_lines, parting_lines
from p2pcards.ui.teletype import Teletype, print_lines
from p2pcards.ui.terminal import is_capable, on_signals
from p2pcards.ui.worker import Worker

Sit: TypeAlias = Callable[[Player], Awaitable[End]]


@dataclass(frozen=True)
class Departure:
    end: End
    parting: list[str]
    """What was left on the screen, unless the match was finished."""
    interrupted: bool


def run_at_table(sit: Sit, *, plain: bool, practice: bool) -> End:
    """Call it on the main thread. It runs `sit` under trio, and lets its errors out."""
    if plain or not is_capable():
        return sit_in_lines(sit, Teletype(), practice=practice).end
    return sit_on_screen(sit, practice=practice).end


def sit_on_screen(sit: Sit, *, practice: bool) -> Departure:
    # Line mode should not wait for prompt_toolkit.
    from p2pcards.ui.shell import Shell
    from p2pcards.ui.table_screen import TableScreen

    shell = Shell()
    screen = TableScreen(shell, practice=practice)
    worker = Worker(partial(sit, screen.relay), partial(shell.post, shell.close))
    try:
        shell.run(screen, drawn=worker.start)
    finally:
        screen.chair.send(Quit())
        end = worker.result()
    shell.run_posted()
    scene = screen.chair.scene
    parting = parting_lines(scene, end)
    with suppress(OSError):  # The terminal may have hung up.
        print_lines([*(match_lines(scene.finished) if scene.finished else []), *parting])
    return Departure(end, parting, shell.interrupted)


def sit_in_lines(sit: Sit, teletype: Teletype, *, practice: bool) -> Departure:
    table = LineTable(teletype, practice=practice)
    mark_over = partial(setattr, table, "over", True)
    worker = Worker(partial(sit, table.relay), partial(teletype.post, mark_over))
    try:
        with on_signals(teletype.interrupt):
            worker.start()
            table.run()
    finally:
        table.chair.send(Quit())
        end = worker.result()
    parting = parting_lines(table.chair.scene, end)
    with suppress(OSError):
        teletype.run_posted()
        teletype.tell(*parting)
    return Departure(end, parting, teletype.interrupted)
