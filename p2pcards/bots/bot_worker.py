"""The process in which a bot's file runs. It loads the function, and calls it for each turn."""

import gc
import inspect
import multiprocessing
import os
import random
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from reprlib import repr as short_repr
from types import CodeType, FrameType, ModuleType
from typing import Any, Final, TypeAlias

from p2pcards.bots.bot_files import BotFile
from p2pcards.words import Phrase

_LONGEST_TEXT: Final = 300

Place: TypeAlias = tuple[str, int]
"""A file and a line."""


@dataclass(frozen=True)
class BotReply:
    """What came of loading the file, or of one turn."""

    place: Place | None
    """Where the function begins, where it returned, or where it failed."""
    answer: str = ""
    trouble: Phrase | None = None
    hint: Phrase | None = None


def serve(pipe: Any, file: BotFile, seed: int | None) -> None:
    """Replies once for the loading, and then once for each turn that comes with its deal's seed."""
    _part_from_the_streams()
    random.seed(seed)
    function, loaded = _load(file)
    reseed, seeded_for = None if seed is None else _reseeder(), None
    # The pipe is closed when no more turns will come.
    with suppress(EOFError, OSError):
        _send(pipe, loaded)
        while function is not None:
            turn, deal_seed = pipe.recv()
            if reseed and deal_seed != seeded_for:
                reseed(seeded_for := deal_seed)
            reply = _call(function, turn, file)
            _send(pipe, replace(reply, place=reply.place or loaded.place))


def _part_from_the_streams() -> None:
    """By descriptor, so that it also holds for a library in C and for the bot's own children."""
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr


def _send(pipe: Any, reply: BotReply) -> None:
    for stream in (sys.__stdout__, sys.__stderr__):
        with suppress(AttributeError, OSError, ValueError):
            stream.flush()  # type: ignore[union-attr]
    pipe.send(reply)


def _load(file: BotFile) -> tuple[Callable[[Any], object] | None, BotReply]:
    """Runs the file as `python FILE` would, but under a name other than `__main__`."""
    path, stem = str(file.path), file.path.stem
    module = ModuleType(stem if stem.isidentifier() and stem not in sys.modules else "__bot__")
    module.__file__, sys.modules[module.__name__], sys.argv = path, module, [path]
    sys.path.insert(0, str(file.path.resolve().parent))
    # A daemon may have no processes of its own, and a bot may want some for its search.
    multiprocessing.current_process().daemon = False
    try:
        exec(compile(file.path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
        function = getattr(module, file.function, None)
    except BaseException as error:
        return None, _failure("ownbots.cannot_load", error, file)
    if not callable(function):
        own = [
            name
            for name, one in vars(module).items()
            if inspect.isfunction(one) and one.__module__ == module.__name__
        ]
        hint = Phrase("ownbots.functions_are", functions=own) if own else Phrase("ownbots.form")
        trouble = Phrase("ownbots.no_function", function=file.function)
        return None, BotReply(None, trouble=trouble, hint=hint)
    code = _code_of(function)
    return function, BotReply(code and (code.co_filename, code.co_firstlineno))


def _reseeder() -> Callable[[str], None]:
    """Reseeds the `random` module, and every generator that the file made as it was loaded.

    Which deals a process gets is chance, so no generator may run on from one deal to the next.
    """
    generators = [one for one in gc.get_objects() if type(one) is random.Random]
    own_seeds = [generator.getrandbits(64) for generator in generators]

    def reseed(deal_seed: str) -> None:
        for generator, own_seed in zip(generators, own_seeds, strict=True):
            generator.seed(f"{own_seed} {deal_seed}")

    return reseed


def _call(function: Callable[[Any], object], turn: object, file: BotFile) -> BotReply:
    code, frames = _code_of(function), list[FrameType]()

    def catch_frame(frame: FrameType, event: str, _: object) -> None:
        # A frame keeps the line at which it returned. The hook goes at once, so it slows nothing.
        if event == "call" and code in (None, frame.f_code):
            frames.append(frame)
            sys.setprofile(None)

    try:
        sys.setprofile(catch_frame)
        try:
            answer = function(turn)
        finally:
            sys.setprofile(None)
        place = (frames[0].f_code.co_filename, frames[0].f_lineno) if frames else None
        if isinstance(answer, str):
            return BotReply(place, _shortened(str.__str__(answer)))
        said = {"function": file.function, "answer": _shortened(short_repr(answer))}
        return BotReply(place, trouble=Phrase("ownbots.not_a_string", **said))
    except BaseException as error:
        return _failure("ownbots.raised", error, file)


def _code_of(function: Callable[..., object]) -> CodeType | None:
    return getattr(inspect.unwrap(function), "__code__", None)


def _failure(key: str, error: BaseException, file: BotFile) -> BotReply:
    """Names the last line of the bot's own file, and also the one that raised, if that differs."""
    frames = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_code.co_filename, line) for frame, line in frames][1:]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno))
        message = str(error.msg)
    else:
        message = str(traceback.TracebackException.from_exception(error, limit=0))
    text = _shortened(f"{type(error).__name__}: {message}" if message else type(error).__name__)
    own = next((place for place in reversed(places) if place[0] == str(file.path)), None)
    trouble = Phrase(key, function=file.function, error=text)
    if own and own != places[-1]:
        trouble = Phrase("ownbots.within", trouble=trouble, file=places[-1][0], line=places[-1][1])
    return BotReply(own or (places[-1] if places else None), trouble=trouble)


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"
