import inspect
import random
import secrets

import pytest

from p2pcards.crypto.deck import starting_deck
from p2pcards.crypto.group import to_int, to_scalar
from p2pcards.crypto.keys import new_secret, prove_key
from p2pcards.crypto.permutation import random_permutation
from p2pcards.crypto.shares import prove_shares
from p2pcards.crypto.shuffle import prepare_order, prepare_shuffle, shuffle
from p2pcards.crypto.signature import Identity
from p2pcards.crypto.void import prove_void
from tests.crypto.dealing import HERE, deal, seeded

DEAL = deal(seats=1)
SECRET, KEY, DECK = DEAL.secrets[0], DEAL.key, DEAL.deck
FACES = [DEAL.face(masked) for masked in DECK]
USES = {
    new_secret: (),
    Identity.generate: (),
    random_permutation: (52,),
    prove_key: (HERE, SECRET),
    prove_shares: (HERE, SECRET, DECK),
    prove_void: (HERE, SECRET, DECK, FACES, FACES),
    prepare_shuffle: (6, KEY),
    prepare_order: (range(6), KEY),
}


@pytest.mark.parametrize("function", USES)
def test_randomness_is_the_operating_systems(function):
    assert inspect.signature(function).parameters["entropy"].default is secrets.token_bytes


@pytest.mark.parametrize("function", USES)
def test_only_a_generator_passed_in_repeats_a_result(function):
    def result(*entropy):
        random.seed(0)
        made = function(*USES[function], *entropy)
        return made.seed if isinstance(made, Identity) else made

    assert result(seeded()) == result(seeded())
    assert result() != result()


def test_void_proof_hides_each_count_under_a_nonce_of_its_own():
    proof = prove_void(HERE, SECRET, DECK, FACES, FACES, seeded())
    c = to_int(proof.challenge)
    nonces = {to_scalar(to_int(response) - c) for response in proof.count_responses}
    nonces.add(to_scalar(to_int(proof.response) - c * to_int(SECRET)))
    assert len(nonces) == len(FACES) + 1


def test_shuffle_draws_every_mask_nonce_and_blind_afresh():
    own = prepare_shuffle(6, KEY, seeded())
    committed = (own.places, own.factor_nonces, own.constant_terms, own.power_nonces)
    drawn = [
        *own.masks,
        *own.factor_nonces.values,
        *own.product_nonces[1:-1],
        *own.power_nonces.values,
        *(each.blind for each in committed),
        *(own.powers_blind, own.linear_terms_blind, own.mask_nonce),
    ]
    assert len(set(drawn)) == len(drawn) == 29
    assert all(to_int(scalar) > 2**200 for scalar in drawn)
    after, _ = shuffle(HERE, KEY, starting_deck(FACES, KEY), own)
    assert len({masked.a for masked in after}) == 6
