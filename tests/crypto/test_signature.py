import hashlib
import re

import pytest
from nacl.signing import SigningKey, VerifyKey

from p2pcards.crypto.group import BASE, IDENTITY, ORDER, ZERO, add, multiply, to_scalar
from p2pcards.crypto.signature import Identity, fingerprint, signed_by
from tests.crypto.dealing import framed, seeded

ME = Identity.generate(seeded(1))
SIGNATURE = ME.sign(b"message")


def test_signature_holds_for_its_key_and_message_only():
    assert signed_by(ME.key, b"message", SIGNATURE)
    assert not signed_by(ME.key, b"massage", SIGNATURE)
    assert not signed_by(Identity.generate(seeded(2)).key, b"message", SIGNATURE)


def test_seed_gives_the_same_identity_in_both_libraries():
    assert Identity(ME.seed).sign(b"message") == SIGNATURE
    assert SigningKey(ME.seed).sign(b"message").signature == SIGNATURE
    assert bytes(SigningKey(ME.seed).verify_key) == ME.key


def test_signature_of_another_length_is_refused():
    assert not signed_by(ME.key, b"message", b"")
    assert not signed_by(ME.key, b"essage", SIGNATURE + b"m")
    assert not signed_by(ME.key, SIGNATURE[63:] + b"message", SIGNATURE[:63])


def test_signature_with_an_unreduced_scalar_is_refused():
    unreduced = int.from_bytes(SIGNATURE[32:], "little") + ORDER
    assert not signed_by(ME.key, b"message", SIGNATURE[:32] + unreduced.to_bytes(32, "little"))


@pytest.mark.parametrize("signature", [IDENTITY + ZERO, BASE + to_scalar(1)])
def test_signature_under_the_identity_point_is_refused(signature):
    assert not signed_by(IDENTITY, b"any message at all", signature)


def test_signature_under_a_key_of_mixed_order_is_refused():
    secret, nonce, of_order_2 = 12345, 678, (2**255 - 20).to_bytes(32, "little")
    key = add(multiply(to_scalar(secret), BASE), of_order_2)
    commitment = multiply(to_scalar(nonce), BASE)
    challenges = {
        message: int.from_bytes(hashlib.sha512(commitment + key + message).digest(), "little")
        for message in (bytes([byte]) for byte in range(20))
    }
    message = next(message for message, c in challenges.items() if c % ORDER % 2 == 0)
    signature = commitment + to_scalar(nonce + challenges[message] * secret)
    assert VerifyKey(key).verify(message, signature) == message
    assert not signed_by(key, message, signature)


@pytest.mark.parametrize("key", [b"", ME.key[:31], ME.key + b"\0"])
def test_key_of_another_length_is_refused(key):
    assert not signed_by(key, b"message", SIGNATURE)


def test_fingerprint_is_80_bits_of_the_keys_hash_in_groups():
    hashed = hashlib.sha256(framed(b"p2pcards/1/fingerprint", ME.key)).hexdigest()
    assert fingerprint(ME.key).split("-") == re.findall("....", hashed[:20])
