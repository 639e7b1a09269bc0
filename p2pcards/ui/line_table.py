"""Line mode at a table: every change is a sentence, and everything can be asked for or typed."""

from dataclasses import replace
from typing import Final

from p2pcards.driver import events, intents
from p2pcards.ui import narration, pages, prompts, typed, wording
from p2pcards.ui.chair import Chair, Relay, hint
from p2pcards.ui.forms import settings_form
from p2pcards.ui.look import Look
from p2pcards.ui.teletype import Teletype
from p2pcards.words import UserError, say

WORDS: Final = Look(suits="words")
LONG_WAIT_SECONDS: Final = 15
# From a pipe these need not wait for the turn: the writer may be a person, in an IDE's console.
_AT_ONCE: Final = ("say", "quit", "leave", "stop", "wait", "help", "bot", "remove", "start")


class LineTable:
    def __init__(self, teletype: Teletype, *, practice: bool) -> None:
        self._teletype, self._tell = teletype, teletype.tell
        self.relay: Final = Relay(teletype.post, self._hear)
        self.chair: Final = Chair(self.relay.intents.put, practice=practice)
        self._scene = self.chair.scene
        self._leaving = False
        self._told_wait: tuple[str, ...] = ()
        self.over = False

    def run(self) -> None:
        """Until the sitting is over, or a signal comes."""
        teletype = self._teletype
        told = None
        while not (self.over or teletype.interrupted):
            if (question := self._scene.asked) and question != told:
                self._tell(f"{narration.question(self._scene)} {say('console.yes_or_no')}")
                teletype.ring()
            told = question
            if self._leaving or not self._read():
                teletype.wait()

    def _read(self) -> bool:
        """Acts on the input if its time has come, and tells whether it did."""
        teletype, scene, line = self._teletype, self._scene, self._teletype.line
        wanted = bool(scene.turn or scene.next_deal_asked or scene.finished or scene.asked)
        if line is None:
            # A pipe that has run dry matters only when an answer is due; Ctrl-D means now.
            if teletype.ended and (wanted or teletype.interactive):
                self._leave(intents.Quit())
            return False
        command = typed.read_command(line)
        # Our last move is still on its way, and what follows it may be the next.
        if scene.still_my_turn and not (command and (teletype.interactive or scene.asked)):
            return False
        if line and not teletype.interactive:
            if not (wanted or self._may_go_early(command)):
                return False
            if command is None and scene.turn is None:
                return self._pass_by_question()
        teletype.take()
        try:
            self._enter(line, command)
        except UserError as error:
            self._tell(prompts.refusal_text(error, WORDS))
        return True

    def _may_go_early(self, command: typed.Command | None) -> bool:
        scene = self._scene
        if command is None:
            return False
        if scene.started is None:
            return scene.gathering is not None and not self.chair.practice
        return scene.view is not None and (command.name in _AT_ONCE or scene.seat is None)

    def _pass_by_question(self) -> bool:
        """A piped move that meets a question goes on waiting for its turn, if one can come."""
        if self._scene.finished:
            self._leave(intents.Quit())
        elif self._scene.asked:
            self.chair.answer(False)
        else:
            self.chair.next_deal()
        return True

    def _leave(self, intent: intents.Quit | intents.Leave) -> None:
        self._leaving = True
        self.chair.send(intent)

    def _enter(self, line: str, command: typed.Command | None) -> None:
        chair, scene = self.chair, self._scene
        throws = prompts.throws_text(chair, WORDS)
        if command:
            self._obey(command)
        elif line:
            chair.play_typed(line)
        elif self._teletype.interactive and scene.next_deal_asked:
            chair.next_deal()
        elif self._teletype.interactive and scene.turn:
            self._tell_turn(scene.turn)
        if (now := prompts.throws_text(chair, WORDS)) != throws:
            self._tell(now or say("console.asked_again"))

    def _obey(self, command: typed.Command) -> None:
        match command.name:
            case "quit" | "leave":
                self._leave(intents.Quit() if command.name == "quit" else intents.Leave())
            case "settings":
                self._teletype.ask(settings_form(self._teletype))
            case "hint":
                move = hint(self.chair.hint_turn())
                self._tell(say("console.hint", move=typed.typed_form(move, WORDS)))
            case _ if not self.chair.obey(command):
                self._teletype.show(*pages.page(command.name, self.chair, WORDS))
            case "stop":
                self._tell(say("console.last_deal"))
            case "rematch":
                self._tell(say("console.rematch_asked"))

    def _hear(self, event: events.Event) -> None:
        before = replace(self._scene)
        self._tell(*(line.text for line in self.chair.hear(event, WORDS)))
        scene = self._scene
        match event:
            case events.Listening() if scene.hosting:
                self._tell(*prompts.address_lines(event))
            case events.Gathering() if not self.chair.practice:
                self._tell_room(event, first=before.gathering is None)
            case events.Started() if before.started is None:
                self._tell(say("console.watching_lines" if event.seat is None else "console.hello"))
            case events.Shuffling() if (
                event.deal and event.proved == 0 and before.shuffling != event
            ):
                self._tell(say("console.shuffling"))
            case events.Position() if event.hand and not (before.view and any(before.view.counts)):
                if event.view.phase == "search" or event.view.to_move != scene.seat:
                    self._teletype.show(*pages.page("hand", self.chair, WORDS))
            case events.YourTurn() if scene.turn:
                self._tell_turn(event)
                self._teletype.ring()
            case events.Refused():
                self._tell(prompts.refusal_text(UserError(event.reason), WORDS))
            case events.DealOver():
                self._tell(say("console.deal_was_fair", count=len(scene.names)))
                self._tell(
                    say("console.score_is", score="; ".join(wording.score_lines(event.score)))
                )
            case events.NextDealAsked() if scene.started and scene.started.deals:
                self.chair.next_deal()
            case events.NextDealAsked():
                self._tell(say("console.ask_next_deal"))
            case events.Waiting():
                self._tell_wait(event)
            case events.Finished():
                self._tell(*narration.match_lines(event))
                if scene.seat is not None and not self._teletype.ended:
                    self._tell(say("console.ask_rematch"))

    def _tell_room(self, gathering: events.Gathering, *, first: bool) -> None:
        if first:
            self._tell(say("console.table_is", title=gathering.title))
            self._tell("; ".join(prompts.terms_lines(gathering)) + ".")
            if gathering.hosting and self._scene.listening:
                self._tell(*prompts.address_lines(self._scene.listening))
            self._tell(say("console.host_lines" if gathering.hosting else "console.guest_lines"))
        players = [f"{one.name} ({narration.person_text(one)})" for one in gathering.players]
        room = say("console.room", taken=len(players), seats=gathering.seats)
        self._tell(f"{room}: {', '.join(players)}.")

    def _tell_turn(self, turn: events.YourTurn) -> None:
        self._tell(*wording.table_lines(turn.view, self._scene.names, WORDS))
        if turn.hand:
            self._tell(say("console.your_hand", hand=wording.hand_text(turn.hand, turn.view.trump)))
        duty = say("console.your_duty", duty=prompts.duty_text(turn, WORDS))
        self._tell(f"{duty}. {prompts.legal_text(turn)}")

    def _tell_wait(self, waiting: events.Waiting) -> None:
        """Once for each long wait: a screen reader would read out every tick."""
        if waiting.seconds < LONG_WAIT_SECONDS:
            self._told_wait = ()
        elif waiting.awaited != self._told_wait and not self._scene.turn:
            self._told_wait = waiting.awaited
            self._tell(*filter(None, [prompts.waiting_text(self._scene)]))
