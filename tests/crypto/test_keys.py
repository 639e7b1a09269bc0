import pytest

from p2pcards.crypto.group import BASE, ZERO, multiply, subtract
from p2pcards.crypto.keys import KeyProof, new_secret, prove_key, public_key, verify_key
from tests.crypto.dealing import ELSEWHERE, HERE, nudged, seeded, specified_challenge

SECRET = new_secret(seeded(1))
KEY = public_key(SECRET)
PROOF = prove_key(HERE, SECRET, seeded(2))


def test_honest_key_is_accepted():
    assert verify_key(HERE, KEY, PROOF)


@pytest.mark.parametrize("context", ELSEWHERE)
def test_copied_proof_is_refused(context):
    assert not verify_key(context, KEY, PROOF)


def test_key_chosen_to_cancel_anothers_is_refused():
    others = public_key(new_secret(seeded(3)))
    assert not verify_key(HERE, subtract(KEY, others), PROOF)


@pytest.mark.parametrize(
    "proof",
    [
        KeyProof(nudged(PROOF.challenge), PROOF.response),
        KeyProof(PROOF.challenge, nudged(PROOF.response)),
        KeyProof(ZERO, ZERO),
    ],
)
def test_changed_proof_is_refused(proof):
    assert not verify_key(HERE, KEY, proof)


def test_challenge_covers_the_key_and_the_commitment():
    commitment = subtract(multiply(PROOF.response, BASE), multiply(PROOF.challenge, KEY))
    assert PROOF.challenge == specified_challenge("key-proof", KEY, commitment)
