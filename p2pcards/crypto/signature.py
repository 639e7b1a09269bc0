"""A player's Ed25519 identity: signing, checking a signature, and a key's fingerprint."""

import secrets
from functools import lru_cache
from typing import Final, Self

from nacl.bindings import crypto_sign_open
from nacl.exceptions import BadSignatureError

from p2pcards.crypto.challenge import digest
from p2pcards.crypto.group import SIZE, Entropy, Point, decode_point

SIGNATURE_SIZE: Final = 64

# A table has few keys and many signatures.
_decode_key: Final = lru_cache(maxsize=256)(decode_point)


class Identity:
    def __init__(self, seed: bytes) -> None:
        # Imported here, as an audit signs nothing and need not wait for it.
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

        self._private: Final = Ed25519PrivateKey.from_private_bytes(seed)
        self.seed: Final = seed
        self.key: Final = Point(self._private.public_key().public_bytes_raw())

    @classmethod
    def generate(cls, entropy: Entropy = secrets.token_bytes) -> Self:
        return cls(entropy(SIZE))

    def sign(self, message: bytes) -> bytes:
        return self._private.sign(message)


def signed_by(key: bytes, message: bytes, signature: bytes) -> bool:
    """Asks libsodium: `cryptography` accepts more, and verifiers must never disagree."""
    # libsodium takes the two joined, so at another length it would check another message.
    if len(signature) != SIGNATURE_SIZE:
        return False
    try:
        crypto_sign_open(signature + message, _decode_key(key))
    except (BadSignatureError, ValueError):
        return False
    return True


def fingerprint(key: bytes) -> str:
    """80 bits in five groups, to read aloud."""
    return digest("p2pcards/1/fingerprint", key)[:10].hex("-", 2)
