"""The full screen at a table: what each key does, from the waiting room to the rematch.

Every letter goes to the line at the bottom, since any may start a move. The hot keys are signs.
"""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Final

from p2pcards.driver import events, intents
from p2pcards.games.base import Move
from p2pcards.ui import pages, prompts, table_layout, typed
from p2pcards.ui.canvas import Action, Box, Canvas
from p2pcards.ui.chair import Chair, Relay, hint
from p2pcards.ui.dialogue import Item
from p2pcards.ui.faces import Marks
from p2pcards.ui.forms import settings_form
from p2pcards.ui.narration import Line
from p2pcards.ui.picker import Picker
from p2pcards.ui.shell import Screen, Shell
from p2pcards.ui.table_menus import main_menu, quit_menu, stage_buttons
from p2pcards.ui.windows import PageWindow, Windows, edited
from p2pcards.words import UserError, say

DOUBLE_CLICK_SECONDS: Final = 0.35
# `,` and `.` are what the Russian layout has on the keys of `?` and `/`.
_HOT_KEYS: Final = {"?": "rules", ",": "rules", "!": "hint", "-": "done", "pageup": "log"}


class TableScreen(Screen):
    def __init__(self, shell: Shell, *, practice: bool) -> None:
        self._shell, self._windows = shell, Windows(shell)
        self.relay: Final = Relay(shell.post, self._hear)
        self.chair: Final = Chair(self.relay.intents.put, practice=practice)
        self._scene, self._picker = self.chair.scene, Picker(self.chair)
        self._line = ""
        self._cycle: list[str] = []
        """The lines that Tab is going through."""
        self._held: list[str] = []
        """Moves typed while our last was on its way, as a load is right after a beat."""
        self._notice: Line | None = None
        self._last_click = 0.0

    def window_title(self) -> str:
        table = self._scene.started or self._scene.gathering
        wanted = say("console.your_turn") if self._scene.turn else ""
        wanted = say("console.your_answer") if self._scene.asked else wanted
        return " · ".join(filter(None, (wanted, table.title if table else "", "p2pcards")))

    def draw(self, canvas: Canvas, box: Box) -> None:
        picker, look = self._picker, self._shell.look
        marks = Marks(
            picker.playable,
            picker.rivals[0].cards[-1] if picker.rivals and picker.rivals[0].cards else picker.card,
            (*picker.picked, *self.chair.throws.cards),
            lambda card: self._click(partial(picker.click, card)),
        )
        above = Box(box.x, box.y, box.width, box.height - 2)
        table_layout.draw_scene(canvas, above, self.chair, marks, look)
        row = Box(box.x + 1, box.bottom - 2, box.width - 2, 1)
        if self._line:
            words = [line.split()[-1] for line in self._cycle] or self._completions()
            canvas.prose(row.x, row.y, "  ".join(words), "dim", row.width)
        else:
            buttons = [Item(b.label, partial(self._click, b.action)) for b in self._buttons()]
            table_layout.draw_buttons(canvas, row, buttons, self._focus())
        notice = self._notice or Line(self._invitation(), "dim")
        table_layout.draw_input(canvas, box, self._line, notice)

    def keys(self) -> Sequence[tuple[str, str]]:
        return [(key, say(f"console.key_{meaning}")) for key, meaning in self._keys()]

    def press(self, key: str) -> None:
        self._notice = None
        self._try(partial(self._press_in_line if self._line else self._press, key))

    def _keys(self) -> Iterator[tuple[str, str]]:
        scene, picker = self._scene, self._picker
        if self._line:
            yield ("Enter", "send")
            yield from [("Tab", "complete")] * (not self._line.startswith("/"))
            yield ("Esc", "erase")
            return
        if scene.turn or picker.can_pick or self._buttons():
            yield from (("←→", "move"), ("Enter", "play" if scene.turn else "choose"))
        if picker.can_pick:
            yield (say("console.space_bar"), "pick")
        if self.chair.practice and scene.turn:
            yield ("!", "hint")
        if scene.seat is not None and not (self.chair.practice and picker.can_pick):
            yield ("/", "chat")
        yield from [("?", "rules")] * (scene.game is not None)
        yield ("Esc", "back" if picker.picked or picker.rivals else "menu")

    def _hear(self, event: events.Event) -> None:
        scene, question = self._scene, self._scene.asked
        self.chair.hear(event, self._shell.look)
        match event:
            case events.Refused():
                self._refuse(UserError(event.reason))
            case events.Moved():
                self._notice = self._notice if event.seat != scene.seat else None
                self._held = self._held if event.seat == scene.seat else []
            case events.Shuffling() | events.DealOver():
                self._held, self._notice = [], None
            case events.YourTurn() if scene.turn:
                self._notice = None
                if self._held:
                    self._try(partial(self._enter, self._held.pop(0)))
                if scene.turn:
                    self._shell.ring()
        if scene.asked != question:
            self._picker.clear()  # The buttons have changed under the cursor.
            if scene.asked:
                self._shell.ring()
        self._picker.follow()

    def _try(self, action: Action) -> None:
        try:
            action()
        except UserError as error:
            self._refuse(error)
        self._picker.follow()

    def _refuse(self, error: UserError) -> None:
        self._notice, self._held = Line(prompts.refusal_text(error, self._shell.look), "error"), []

    def _click(self, action: Action) -> None:
        """The second half of a double click must not play whatever has come under the mouse."""
        if time.monotonic() - self._last_click < DOUBLE_CLICK_SECONDS:
            return
        turn, self._notice = self._scene.turn, None
        self._try(action)
        if self._scene.turn is not turn:
            self._last_click = time.monotonic()

    def _press(self, key: str) -> None:
        picker, buttons = self._picker, self._buttons()
        match key:
            case "left" | "right" | "tab" | "s-tab":
                picker.button = self._focus()
                picker.step(1 if key in ("right", "tab") else -1, len(buttons))
            case "down":
                picker.to_buttons(len(buttons))
            case "up":
                picker.to_cards()
            case "enter":
                self._confirm(buttons)
            case " " if picker.card is not None:
                picker.toggle(picker.card)
            case " ":
                picker.to_cards()
            case "escape" if picker.picked or picker.rivals:
                picker.clear()
            case "escape":
                self._windows.choose(
                    say("console.menu"), main_menu(self.chair, self._windows, self._order)
                )
            case "-" if self.chair.throws.passing:
                self.chair.throws.passing = False
            case _ if key in _HOT_KEYS:
                self._order(_HOT_KEYS[key])
            case _:
                self._line = "/" if key == "." else edited("", key)

    def _confirm(self, buttons: list[Item]) -> None:
        picker = self._picker
        if (focus := self._focus()) is not None:
            picker.button = None
            buttons[focus].action()
        elif picker.picked:
            picker.send_picked()
        elif picker.card is not None:
            picker.use(picker.card)
        elif self._scene.turn or self._scene.asked or self._scene.finished:
            picker.step(1, len(buttons))

    def _press_in_line(self, key: str) -> None:
        cycle, self._cycle = self._cycle, []
        if key == "enter":
            line, self._line = self._line, ""
            self._enter(line)
        elif key == "escape":
            self._line = ""
        elif key == "tab" and cycle:
            self._cycle, self._line = cycle, cycle[(cycle.index(self._line) + 1) % len(cycle)]
        elif key == "tab" and (words := self._completions()):
            start = self._line[: self._line.rfind(" ") + 1]
            self._cycle = [start + word for word in words] if len(words) > 1 else []
            self._line = start + words[0] + " " * (len(words) == 1)
        else:
            self._line = edited(self._line, key)

    def _enter(self, line: str) -> None:
        if command := typed.read_command(line):
            self._obey(command)
        elif self._scene.still_my_turn:
            self._held.append(line)
        else:
            self.chair.play_typed(line)

    def _order(self, name: str, rest: str = "") -> None:
        self._try(partial(self._obey, typed.Command(name, rest)))

    def _obey(self, command: typed.Command) -> None:
        match command.name:
            case "say" if not command.rest:
                self._line = "/"
            case "quit" if self._scene.seat is None or self._scene.finished:
                self.chair.send(intents.Quit())
            case "quit":
                self._windows.choose(say("console.quit_title"), quit_menu(self.chair))
            case "settings":
                self._windows.ask(settings_form(self._windows))
            case "hint":
                turn = self.chair.hint_turn()
                self._notice = Line(say("console.thinking"), "dim")
                self._shell.in_background(partial(hint, turn), partial(self._suggest, turn))
            case _ if not self.chair.obey(command):
                title, text = pages.page(command.name, self.chair, self._shell.look)
                self._shell.open(PageWindow(self._shell, title, text, at_end=command.name == "log"))

    def _suggest(self, turn: events.YourTurn, move: Move) -> None:
        if turn is self._scene.turn:
            look = self._shell.look
            self._notice = Line(say("console.hint", move=typed.typed_form(move, look)), "accent")
            self._picker.point_at(move, look)

    def _buttons(self) -> list[Item]:
        staged = stage_buttons(self.chair, self._windows, self._order)
        return [*self._picker.buttons(self._shell.look), *staged]

    def _focus(self) -> int | None:
        """The first button is ready for Enter only where a stray one would do no harm."""
        scene, button, count = self._scene, self._picker.button, len(self._buttons())
        if button is not None and button < count:
            return button
        idle = scene.next_deal_asked or scene.hosting
        return 0 if idle and count and not scene.asked else None

    def _completions(self) -> list[str]:
        legal = self._scene.turn.legal if self._scene.turn else ()
        commands = typed.COMMANDS if len(self._line) > 1 or not legal else ()
        return typed.completions(self._line, legal, commands, self._shell.look)

    def _invitation(self) -> str:
        if turn := self._scene.turn:
            return say("console.or_type", move=typed.typed_form(turn.legal[0], typed.LETTERS))
        return ""
