"""Noise NN and SPAKE2: all that touches those two libraries. Bad input is a ValueError."""

from collections.abc import Iterator
from contextlib import contextmanager

from cryptography.exceptions import InvalidTag
from noise.connection import NoiseConnection
from noise.exceptions import NoiseInvalidMessage, NoiseValueError


@contextmanager
def _from_outside() -> Iterator[None]:
    try:
        yield
    except (InvalidTag, NoiseInvalidMessage, NoiseValueError) as error:
        raise ValueError("not a Noise message of this channel") from error


class Cipher:
    def __init__(self, *, dialling: bool, prologue: bytes, shared: bytes | None) -> None:
        pattern = b"NNpsk0" if shared else b"NN"
        self._noise = NoiseConnection.from_name(b"Noise_%b_25519_ChaChaPoly_SHA256" % pattern)
        self._noise.set_prologue(prologue)
        if shared:
            self._noise.set_psks(psk=shared)
        if dialling:
            self._noise.set_as_initiator()
        else:
            self._noise.set_as_responder()
        self._noise.start_handshake()

    def write_handshake(self) -> bytes:
        # An all-zero exchange with the peer's key is refused here, by `cryptography`.
        return bytes(self._noise.write_message())

    def read_handshake(self, message: bytes) -> None:
        with _from_outside():
            self._noise.read_message(message)

    @property
    def handshake_hash(self) -> bytes:
        return bytes(self._noise.get_handshake_hash())

    def encrypt(self, message: bytes) -> bytes:
        return bytes(self._noise.encrypt(message))

    def decrypt(self, message: bytes) -> bytes:
        with _from_outside():
            return bytes(self._noise.decrypt(message))


class CodeExchange:
    """Turns a short code into a strong key, at one guess for each connection."""

    def __init__(self, code: str, *, dialling: bool) -> None:
        # Importing it does arithmetic that most tables never need.
        import spake2

        side = spake2.SPAKE2_A if dialling else spake2.SPAKE2_B
        self._spake = side(code.encode(), idA=b"p2pcards/dialler", idB=b"p2pcards/listener")
        self.message: bytes = self._spake.start()

    def finish(self, theirs: bytes) -> bytes:
        if len(theirs) != len(self.message):
            raise ValueError("not a SPAKE2 message")
        try:
            return bytes(self._spake.finish(theirs))
        except Exception as error:  # Its faults share no class: one is a bare AssertionError.
            raise ValueError("not a SPAKE2 message") from error
