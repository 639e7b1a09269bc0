"""A seat's decryption shares, all under one proof.

Statement: for the x with X = x·G, each share is S_i = x·A_i.

Chaum and Pedersen, "Wallet databases with observers", 1992, on the sums of the A_i and of the S_i
weighted by the powers of w. As w is hashed from the shares, wrong shares cannot cancel.

    x    secret      A_i  masked[i].a    k     nonce               c  challenge
    X    key         S_i  shares[i]      R, T  on_base, on_cards   s  response
    w    weight
"""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from p2pcards.crypto.challenge import Context, challenge, respond
from p2pcards.crypto.deck import Masked, joined
from p2pcards.crypto.group import (
    BASE,
    Entropy,
    Point,
    Scalar,
    add,
    multiply,
    random_scalar,
    subtract,
)
from p2pcards.crypto.keys import public_key


@dataclass(frozen=True)
class ShareProof:
    challenge: Scalar
    response: Scalar


def share(secret: Scalar, masked: Masked) -> Point:
    return multiply(secret, masked.a)


def prove_shares(
    context: Context,
    secret: Scalar,
    masked: Sequence[Masked],
    entropy: Entropy = secrets.token_bytes,
) -> tuple[tuple[Point, ...], ShareProof]:
    if not masked:
        raise ValueError("no cards to give shares of")
    shares = tuple(share(secret, card) for card in masked)
    statement = _statement(public_key(secret), masked, shares)
    weight = _weight(context, statement)
    all_cards = _weighted(weight, [card.a for card in masked])

    nonce = random_scalar(entropy)
    on_base = multiply(nonce, BASE)
    on_cards = multiply(nonce, all_cards)
    c = _challenge(context, statement, on_base, on_cards)
    return shares, ShareProof(c, respond(nonce, c, secret))


def verify_shares(
    context: Context,
    key: Point,
    masked: Sequence[Masked],
    shares: Sequence[Point],
    proof: ShareProof,
) -> bool:
    if not masked or len(shares) != len(masked):
        return False
    statement = _statement(key, masked, shares)
    weight = _weight(context, statement)
    all_cards = _weighted(weight, [card.a for card in masked])
    all_shares = _weighted(weight, shares)

    c, response = proof.challenge, proof.response
    on_base = subtract(multiply(response, BASE), multiply(c, key))
    on_cards = subtract(multiply(response, all_cards), multiply(c, all_shares))
    return c == _challenge(context, statement, on_base, on_cards)


def _statement(key: Point, masked: Sequence[Masked], shares: Sequence[Point]) -> list[bytes]:
    return [key, joined(masked), b"".join(shares)]


def _weight(context: Context, statement: list[bytes]) -> Scalar:
    return challenge("p2pcards/1/share-weight", context, *statement)


def _challenge(context: Context, statement: list[bytes], on_base: Point, on_cards: Point) -> Scalar:
    return challenge("p2pcards/1/share-proof", context, *statement, on_base, on_cards)


def _weighted(weight: Scalar, points: Sequence[Point]) -> Point:
    """P_1 + w·P_2 + w²·P_3 + ..., by Horner's rule, so that a single point costs nothing."""
    return reduce(lambda rest, point: add(point, multiply(weight, rest)), reversed(points))
