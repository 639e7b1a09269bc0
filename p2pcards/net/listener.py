"""The TCP port that a seat listens on."""

import errno
import os
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Final

import trio

from p2pcards.net.interfaces import check_interface, interfaces
from p2pcards.table.notices import MOST_ADDRESSES, Address
from p2pcards.words import Phrase, UserError

DEFAULT_PORT: Final = 47321


class Listener:
    def __init__(self, interface: str | None, bound: trio.SocketListener) -> None:
        self._interface = interface
        self._bound = bound
        self._host, self.port = bound.socket.getsockname()

    @classmethod
    async def open(cls, interface: str | None, port: int | None, former: int | None) -> "Listener":
        """With no port given: the one used before, or the fixed one, or any that is free."""
        check_interface(interface)
        host = str(interfaces(interface)[0].ip) if interface else "0.0.0.0"
        *preferred, last = (former or DEFAULT_PORT, DEFAULT_PORT, 0) if port is None else (port,)
        for candidate in preferred:
            with suppress(OSError):
                return cls(interface, await _bind(host, candidate))
        try:
            return cls(interface, await _bind(host, last))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                reason = Phrase("net.port_in_use", port=last)
            else:
                reason = Phrase("net.cannot_listen", port=last, cause=os.strerror(error.errno or 0))
            raise UserError(reason, Phrase("net.hint_port")) from None

    def addresses(self) -> tuple[Address, ...]:
        hosts = [self._host] if self._interface else _hosts(None)
        return tuple(Address(host, self.port) for host in hosts[:MOST_ADDRESSES])

    async def serve(self, answer: Callable[[trio.abc.Stream, str], Awaitable[None]]) -> None:
        try:
            async with trio.open_nursery() as nursery:
                while True:
                    # Out of descriptors, or reset before it was looked at: go on with the next.
                    with trio.move_on_after(1), suppress(OSError):
                        stream = await self._bound.accept()
                        try:
                            nursery.start_soon(answer, stream, stream.socket.getpeername()[0])
                        except OSError:
                            stream.socket.close()
                    # A flood of connections leaves the table most of the processor.
                    await trio.sleep(0.002)
                    await self._follow_interface()
        finally:
            self._bound.socket.close()

    async def _follow_interface(self) -> None:
        """An interface that was chosen by name may get a new address."""
        if self._interface and (hosts := _hosts(self._interface)) and self._host not in hosts:
            with suppress(OSError):
                bound = await _bind(hosts[0], self.port)
                self._bound.socket.close()
                self._bound, self._host = bound, hosts[0]


def _hosts(interface: str | None) -> Sequence[str]:
    return [str(one.ip) for one in interfaces(interface)]


async def _bind(host: str, port: int) -> trio.SocketListener:
    (bound,) = await trio.open_tcp_listeners(port, host=host, backlog=128)
    return bound
