from dataclasses import replace

import pytest

from p2pcards.crypto.deck import Masked
from p2pcards.crypto.group import (
    BASE,
    ZERO,
    add,
    combine,
    multiply,
    subtract,
    to_int,
    to_scalar,
)
from p2pcards.crypto.shares import ShareProof, prove_shares, share, verify_shares
from tests.crypto.dealing import ELSEWHERE, HERE, deal, flat, nudged, seeded, specified_challenge

DEAL = deal()
SECRET, KEY, CARDS = DEAL.secrets[0], DEAL.keys[0], DEAL.deck[:3]
SHARES, PROOF = prove_shares(HERE, SECRET, CARDS, seeded())


def weight_of(cards, shares):
    return to_int(specified_challenge("share-weight", KEY, flat(cards), b"".join(shares)))


def specified_proof(cards, shares, secret=SECRET):
    """The specification's proof for KEY, of whatever shares a seat cares to claim."""
    weights = [to_scalar(weight_of(cards, shares) ** i) for i in range(len(cards))]
    nonce = to_scalar(99)
    on_cards = multiply(nonce, combine(weights, [card.a for card in cards]))
    statement = (KEY, flat(cards), b"".join(shares))
    c = specified_challenge("share-proof", *statement, multiply(nonce, BASE), on_cards)
    return ShareProof(c, nudged(nonce, to_int(c) * to_int(secret)))


@pytest.mark.parametrize("count", [1, 2, 6])
def test_honest_shares_are_accepted(count):
    cards = DEAL.deck[:count]
    shares, proof = prove_shares(HERE, SECRET, cards, seeded())
    assert shares == tuple(share(SECRET, card) for card in cards)
    assert verify_shares(HERE, KEY, cards, shares, proof)


def test_weight_and_challenge_cover_all_that_is_specified():
    assert verify_shares(HERE, KEY, CARDS, SHARES, specified_proof(CARDS, SHARES))


@pytest.mark.parametrize("context", ELSEWHERE)
def test_copied_proof_is_refused(context):
    assert not verify_shares(context, KEY, CARDS, SHARES, PROOF)


@pytest.mark.parametrize("wrong", range(3))
def test_one_wrong_share_is_refused(wrong):
    shares = list(SHARES)
    shares[wrong] = add(shares[wrong], BASE)
    assert not verify_shares(HERE, KEY, CARDS, shares, specified_proof(CARDS, shares))


def test_shares_by_another_secret_are_refused():
    other = DEAL.secrets[1]
    shares = [share(other, card) for card in CARDS]
    assert not verify_shares(HERE, KEY, CARDS, shares, specified_proof(CARDS, shares, other))


@pytest.mark.parametrize("weight", [1, weight_of(CARDS, SHARES)], ids=["one", "foreseen"])
def test_wrong_shares_made_to_cancel_are_refused(weight):
    error = multiply(to_scalar(weight), BASE)
    shares = [add(SHARES[0], error), subtract(SHARES[1], BASE), SHARES[2]]
    assert not verify_shares(HERE, KEY, CARDS, shares, specified_proof(CARDS, shares))


def test_proof_for_a_card_with_another_second_half_is_refused():
    cards = [Masked(CARDS[0].a, BASE), *CARDS[1:]]
    assert not verify_shares(HERE, KEY, cards, SHARES, PROOF)


def test_too_few_or_too_many_shares_are_refused():
    for shares in ((), SHARES[:2], (*SHARES, BASE)):
        assert not verify_shares(HERE, KEY, CARDS, shares, specified_proof(CARDS, shares))


def test_no_shares_are_neither_proved_nor_accepted():
    assert not verify_shares(HERE, KEY, (), (), specified_proof((), ()))
    with pytest.raises(ValueError, match="no cards"):
        prove_shares(HERE, SECRET, ())


@pytest.mark.parametrize(
    "proof", [replace(PROOF, response=nudged(PROOF.response)), ShareProof(ZERO, ZERO)]
)
def test_changed_proof_is_refused(proof):
    assert not verify_shares(HERE, KEY, CARDS, SHARES, proof)
