from dataclasses import replace

import pytest

from p2pcards.cards import CARDS
from p2pcards.crypto import group
from p2pcards.crypto.deck import Masked, card_point
from p2pcards.crypto.group import (
    BASE,
    ZERO,
    add,
    combine,
    multiply,
    subtract,
    to_int,
    to_scalar,
    total,
)
from p2pcards.crypto.void import VoidProof, prove_void, verify_void
from tests.crypto.dealing import ELSEWHERE, HERE, deal, flat, nudged, seeded, specified_challenge

DEAL = deal()
SECRET, KEY = DEAL.secrets[0], DEAL.keys[0]
HELD = [DEAL.held_by_first_seat(masked) for masked in DEAL.deck[:3]]
FACES = [DEAL.face(masked) for masked in DEAL.deck[:3]]
ALLOWED = sorted([*FACES, *CARDS[:4]])
PROOF = prove_void(HERE, SECRET, HELD, FACES, ALLOWED, seeded())


def holds(held, faces, allowed):
    proof = prove_void(HERE, SECRET, held, faces, allowed, seeded())
    return verify_void(HERE, KEY, held, allowed, proof)


def specified_proof(held, secret):
    """The specification's proof for KEY, by whatever secret a seat cares to use."""
    nonces = [to_scalar(99 + i) for i in range(1 + len(ALLOWED))]
    points = [card_point(card) for card in ALLOWED]
    commitments = multiply(nonces[0], BASE), combine(nonces, [total(m.a for m in held), *points])
    c = specified_challenge("void-proof", KEY, flat(held), b"".join(points), *commitments)
    witness = [to_int(secret), *(card in FACES for card in ALLOWED)]
    first, *rest = (nudged(k, to_int(c) * value) for k, value in zip(nonces, witness, strict=True))
    return VoidProof(c, first, tuple(rest))


@pytest.mark.parametrize("allowed", [ALLOWED, FACES, CARDS])
def test_hand_of_allowed_faces_is_accepted(allowed):
    assert holds(HELD, FACES, allowed)


def test_allowed_faces_are_a_set():
    assert verify_void(HERE, KEY, HELD, [*reversed(ALLOWED), ALLOWED[0]], PROOF)
    assert holds(HELD, FACES, [*FACES, *ALLOWED])


def test_challenge_covers_all_that_is_specified():
    assert verify_void(HERE, KEY, HELD, ALLOWED, specified_proof(HELD, SECRET))


@pytest.mark.parametrize("forbidden", FACES)
def test_hand_with_a_forbidden_face_is_refused(forbidden):
    allowed = [card for card in ALLOWED if card != forbidden]
    assert not holds(HELD, FACES, allowed)
    assert not holds(HELD, [CARDS[0] if face == forbidden else face for face in FACES], allowed)


def test_proof_by_a_secret_other_than_the_keys_is_refused():
    other = DEAL.secrets[1]
    held = [
        Masked(masked.a, add(card_point(face), multiply(other, masked.a)))
        for masked, face in zip(HELD, FACES, strict=True)
    ]
    assert not verify_void(HERE, KEY, held, ALLOWED, specified_proof(held, other))


@pytest.mark.parametrize("context", ELSEWHERE)
def test_copied_proof_is_refused(context):
    assert not verify_void(context, KEY, HELD, ALLOWED, PROOF)


def test_proof_for_other_cards_with_the_same_sum_is_refused():
    first, second, third = HELD
    held = [replace(first, b=add(first.b, BASE)), replace(second, b=subtract(second.b, BASE))]
    assert not verify_void(HERE, KEY, [*held, third], ALLOWED, PROOF)


def test_only_an_empty_hand_passes_when_nothing_is_allowed():
    assert not holds(HELD, FACES, [])
    assert holds([], [], [])
    assert holds([], [], ALLOWED)


@pytest.mark.parametrize(
    "proof",
    [
        replace(PROOF, count_responses=PROOF.count_responses[:-1]),
        replace(PROOF, count_responses=(*PROOF.count_responses, ZERO)),
        replace(PROOF, count_responses=PROOF.count_responses[::-1]),
        replace(PROOF, response=nudged(PROOF.response)),
        VoidProof(ZERO, ZERO, (ZERO,) * len(ALLOWED)),
    ],
)
def test_changed_proof_is_refused(proof):
    assert not verify_void(HERE, KEY, HELD, ALLOWED, proof)


def test_proving_makes_the_same_calls_whatever_the_faces(monkeypatch):
    sodium = group.sodium

    def calls(faces):
        made = []

        class Watched:
            def __getattr__(self, name):
                made.append(name)
                return getattr(sodium, name)

        monkeypatch.setattr(group, "sodium", Watched())
        prove_void(HERE, SECRET, HELD, faces, ALLOWED, seeded())
        return made

    assert calls(FACES) == calls(CARDS[:3]) == calls(CARDS[10:13]) != []
