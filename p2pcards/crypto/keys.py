"""A seat's key for one deal, with a proof that the seat knows its secret.

Statement: I know x with X = x·G. Without it, the last seat could choose a key that cancels the
others' and read the whole deck.

Schnorr, "Efficient signature generation by smart cards", 1991.

    x  secret     k  nonce         c  challenge
    X  key        R  commitment    s  response
"""

import secrets
from dataclasses import dataclass

from p2pcards.crypto.challenge import Context, challenge, respond
from p2pcards.crypto.group import BASE, Entropy, Point, Scalar, multiply, random_scalar, subtract


@dataclass(frozen=True)
class KeyProof:
    challenge: Scalar
    response: Scalar


def new_secret(entropy: Entropy = secrets.token_bytes) -> Scalar:
    return random_scalar(entropy)


def public_key(secret: Scalar) -> Point:
    return multiply(secret, BASE)


def prove_key(context: Context, secret: Scalar, entropy: Entropy = secrets.token_bytes) -> KeyProof:
    nonce = random_scalar(entropy)
    commitment = multiply(nonce, BASE)
    c = _challenge(context, public_key(secret), commitment)
    return KeyProof(c, respond(nonce, c, secret))


def verify_key(context: Context, key: Point, proof: KeyProof) -> bool:
    commitment = subtract(multiply(proof.response, BASE), multiply(proof.challenge, key))
    return proof.challenge == _challenge(context, key, commitment)


def _challenge(context: Context, key: Point, commitment: Point) -> Scalar:
    return challenge("p2pcards/1/key-proof", context, key, commitment)
