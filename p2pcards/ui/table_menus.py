"""The buttons and menus of the full-screen table that are not moves."""

from collections.abc import Iterator
from functools import partial
from typing import Protocol

from p2pcards.driver import intents
from p2pcards.ui.canvas import Action
from p2pcards.ui.chair import Chair
from p2pcards.ui.dialogue import Front, Item
from p2pcards.words import say


class Order(Protocol):
    """Does what typing the command would."""

    def __call__(self, name: str, rest: str = "") -> None: ...


def stage_buttons(chair: Chair, front: Front, order: Order) -> Iterator[Item]:
    def button(command: str) -> Item:
        return Item(say(f"console.button_{command}"), partial(order, command))

    scene = chair.scene
    if scene.asked:
        yield from map(button, ("yes", "no"))
    elif scene.finished:
        if scene.seat is not None and not chair.wants_rematch:
            yield button("rematch")
        yield button("quit")
    elif scene.next_deal_asked:
        yield from map(button, ("next", "stop"))
    elif scene.hosting and scene.gathering:
        yield Item(say("console.button_bot"), partial(_choose_bot, front, order))
        if len(scene.gathering.players) in scene.gathering.game.players:
            yield button("start")
        if guests := [guest.name for guest in scene.gathering.players[1:]]:
            items = [Item(name, partial(order, "remove", name)) for name in guests]
            title = say("console.button_remove")
            yield Item(title, partial(front.choose, title, items))
        yield button("quit")
    elif not scene.started:
        yield button("quit")


def main_menu(chair: Chair, front: Front, order: Order) -> list[Item]:
    scene = chair.scene
    can_stop = scene.seat is not None and not (scene.finished or chair.stopping)
    offered = {
        "rules": ("r", scene.game),
        "score": ("s", scene.score),
        "log": ("l", chair.log),
        "players": ("p", scene.game),
        "help": ("k", True),
        "settings": ("o", True),
        "stop": ("e", can_stop),
        "quit": ("q", True),
    }
    actions: dict[str, Action] = {name: partial(order, name) for name in offered}
    # It cannot be taken back, and a move typed into the menu by mistake may hold its letter.
    sure = [
        Item(say("console.button_no"), lambda: None),
        Item(say("console.button_yes"), actions["stop"]),
    ]
    actions["stop"] = partial(front.choose, say("console.menu_stop") + "?", sure)
    return [
        Item(say(f"console.menu_{name}"), actions[name], key=key)
        for name, (key, available) in offered.items()
        if available
    ]


def quit_menu(chair: Chair) -> list[Item]:
    keep, leave = partial(chair.send, intents.Quit()), partial(chair.send, intents.Leave())
    return [
        Item(say("console.keep_seat"), keep, say("console.keep_seat_note"), "k"),
        Item(say("console.give_up_seat"), leave, say("console.give_up_seat_note"), "l"),
    ]


def _choose_bot(front: Front, order: Order) -> None:
    from p2pcards.bots.levels import LEVELS

    items = [Item(say(f"lobby.level_{level}"), partial(order, "bot", level)) for level in LEVELS]
    front.choose(say("console.button_bot"), items)
