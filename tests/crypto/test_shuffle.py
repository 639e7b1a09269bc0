import hashlib
from dataclasses import astuple, fields, replace
from itertools import permutations
from math import prod

import pytest

from p2pcards.cards import CARDS, pack
from p2pcards.crypto import challenge
from p2pcards.crypto.deck import Masked, card_point, starting_deck
from p2pcards.crypto.group import (
    BASE,
    IDENTITY,
    ZERO,
    add,
    combine,
    decode_point,
    subtract,
    to_int,
    to_scalar,
)
from p2pcards.crypto.shuffle import (
    Commitments,
    Responses,
    ShuffleProof,
    _generator,
    prepare_order,
    prepare_shuffle,
    shuffle,
    verify_shuffle,
)
from tests.crypto.dealing import (
    ELSEWHERE,
    HERE,
    challenge_input,
    deal,
    flat,
    nudged,
    seeded,
    specified_challenge,
)

DEAL = deal()
KEY, BEFORE = DEAL.key, DEAL.deck
AFTER, PROOF = shuffle(HERE, KEY, BEFORE, prepare_shuffle(6, KEY, seeded()))
VECTORS = ["factors", "products", "powers"]


def holds(preparation, before=BEFORE):
    return verify_shuffle(HERE, KEY, before, *shuffle(HERE, KEY, before, preparation))


def holds_with(**responses):
    proof = replace(PROOF, responses=replace(PROOF.responses, **responses))
    return verify_shuffle(HERE, KEY, BEFORE, AFTER, proof)


def points_of(proof):
    *points, deck = astuple(proof.commitments)
    return [*points, *deck]


def specified_inputs():
    statement, points = [KEY, flat(BEFORE), flat(AFTER)], points_of(PROOF)
    responses = astuple(PROOF.responses)
    everything = [*statement, *points, *map(b"".join, responses[:3]), *responses[3:]]
    return {
        "shuffle-x": [*statement, *points[:1]],
        "shuffle-y": [*statement, *points[:2]],
        "shuffle-z": [*statement, *points[:2]],
        "shuffle-e": [*statement, *points],
        "shuffle-weight": everything,
    }


@pytest.mark.parametrize("size", [2, 3, 36, 52])
def test_honest_shuffle_is_accepted_and_keeps_the_pack(size):
    before = starting_deck(pack(size), KEY)
    after, proof = shuffle(HERE, KEY, before, prepare_shuffle(size, KEY, seeded()))
    assert verify_shuffle(HERE, KEY, before, after, proof)
    assert tuple(sorted(map(DEAL.face, after))) == pack(size)


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_given_order_is_the_one_applied(order):
    before = BEFORE[:3]
    after, proof = shuffle(HERE, KEY, before, prepare_order(order, KEY, seeded()))
    assert verify_shuffle(HERE, KEY, before, after, proof)
    assert [DEAL.face(masked) for masked in after] == [DEAL.face(before[i]) for i in order]


def test_no_point_of_the_old_deck_is_left_to_follow():
    old = {point for masked in BEFORE for point in astuple(masked)}
    assert old.isdisjoint(point for masked in AFTER for point in astuple(masked))


def test_shuffle_that_doubles_a_card_is_refused():
    assert not holds(prepare_order([0, 0, 2, 3, 4, 5], KEY, seeded()))


def test_shuffle_of_a_part_of_the_deck_is_refused():
    shorter = shuffle(HERE, KEY, BEFORE[:5], prepare_shuffle(5, KEY, seeded()))
    assert not verify_shuffle(HERE, KEY, BEFORE, *shorter)


@pytest.mark.parametrize("claimed", [AFTER[:5], (*AFTER, AFTER[0])], ids=["drops", "adds"])
def test_shuffle_that_drops_or_adds_a_card_is_refused(claimed, monkeypatch):
    with monkeypatch.context() as cheat:  # It hashes the deck that it claims, to get that far.
        statement = [KEY, flat(BEFORE), flat(claimed)]
        cheat.setattr("p2pcards.crypto.shuffle._statement", lambda *_: statement)
        _, proof = shuffle(HERE, KEY, BEFORE, prepare_shuffle(6, KEY, seeded()))
    assert not verify_shuffle(HERE, KEY, BEFORE, claimed, proof)


def test_shuffle_that_replaces_a_card_is_refused():
    own = prepare_order(range(6), KEY, seeded())
    swap = subtract(card_point(CARDS[0]), card_point(DEAL.face(BEFORE[0])))
    first, *rest = own.layers
    own.layers = (replace(first, b=add(first.b, swap)), *rest)
    after, proof = shuffle(HERE, KEY, BEFORE, own)
    assert DEAL.face(after[0]) == CARDS[0]
    assert not verify_shuffle(HERE, KEY, BEFORE, after, proof)


@pytest.mark.parametrize("half", ["a", "b"])
def test_shuffle_that_spoils_two_cards_and_keeps_their_sum_is_refused(half):
    own = prepare_shuffle(6, KEY, seeded())
    first, second, *rest = own.layers
    own.layers = (
        replace(first, **{half: add(getattr(first, half), BASE)}),
        replace(second, **{half: subtract(getattr(second, half), BASE)}),
        *rest,
    )
    assert not holds(own)


def test_commitment_to_places_other_than_those_used_is_refused():
    """Here the deck's equation holds, and only the product tells."""
    own = prepare_order(range(6), KEY, seeded())
    own.places = prepare_order([1, 0, 2, 3, 4, 5], KEY, seeded(1)).places
    assert not holds(own)


@pytest.mark.parametrize("context", ELSEWHERE)
def test_copied_proof_is_refused(context):
    assert not verify_shuffle(context, KEY, BEFORE, AFTER, PROOF)


def test_proof_for_another_key_or_deck_is_refused():
    assert not verify_shuffle(HERE, DEAL.keys[0], BEFORE, AFTER, PROOF)
    assert not verify_shuffle(HERE, KEY, BEFORE[::-1], AFTER, PROOF)
    assert not verify_shuffle(HERE, KEY, BEFORE, AFTER[::-1], PROOF)


@pytest.mark.parametrize("name", ["factors_blind", "terms_blind", "powers_blind", "mask"])
def test_each_equation_is_checked(name):
    """Each of these responses stands in one equation alone, and in no challenge."""
    assert not holds_with(**{name: nudged(getattr(PROOF.responses, name))})


@pytest.mark.parametrize("name", VECTORS)
def test_each_element_of_a_response_is_checked(name):
    vector = getattr(PROOF.responses, name)
    for i, scalar in enumerate(vector):
        assert not holds_with(**{name: (*vector[:i], nudged(scalar), *vector[i + 1 :])})


@pytest.mark.parametrize("name", VECTORS)
def test_response_of_another_length_is_refused(name):
    vector = getattr(PROOF.responses, name)
    for changed in ((), vector[:-1], (*vector, ZERO)):
        assert not holds_with(**{name: changed})


@pytest.mark.parametrize(
    ("first", "second"), [("factors_blind", "terms_blind"), ("terms_blind", "powers_blind")]
)
def test_errors_made_to_cancel_in_the_batch_are_refused(first, second):
    foreseen = specified_challenge("shuffle-weight", *specified_inputs()["shuffle-weight"])
    for weight in (1, to_int(foreseen)):
        errors = {
            first: nudged(getattr(PROOF.responses, first), weight),
            second: nudged(getattr(PROOF.responses, second), -1),
        }
        assert not holds_with(**errors)


def test_challenges_and_weight_cover_all_that_is_specified(monkeypatch):
    hashed = []
    monkeypatch.setattr(
        challenge, "sha512", lambda data: hashed.append(data) or hashlib.sha512(data)
    )
    assert verify_shuffle(HERE, KEY, BEFORE, AFTER, PROOF)
    assert hashed == [challenge_input(name, *parts) for name, parts in specified_inputs().items()]


def test_proof_satisfies_the_four_equations_of_the_specification():
    def sum_of(numbers, points):
        return combine(map(to_scalar, numbers), points)

    def com(values, blind):
        generators = [_generator(i + 1) for i in range(len(values))]
        return sum_of([to_int(blind), *values], [BASE, *generators])

    x, y, z, e, _ = (
        to_int(specified_challenge(name, *parts)) for name, parts in specified_inputs().items()
    )
    ca, cb, cd, c_small_delta, c_big_delta, ck, ea, eb = points_of(PROOF)
    *vectors, rf, rg, rh, tau = astuple(PROOF.responses)
    f, g, h = ([*map(to_int, vector)] for vector in vectors)
    g = [f[0], *g, e * prod(y * i + x**i - z for i in range(1, 7))]
    terms = [e * g[i + 1] - g[i] * f[i + 1] for i in range(5)]
    assert sum_of([1, e * y, e], [cd, ca, cb]) == com([value + e * z for value in f], rf)
    assert sum_of([1, e], [c_small_delta, c_big_delta]) == com(terms, rg)
    assert sum_of([1, e], [ck, cb]) == com(h, rh)
    for half, commitment, base in (("a", ea, BASE), ("b", eb, KEY)):
        old, new = ([getattr(masked, half) for masked in deck] for deck in (BEFORE, AFTER))
        left = sum_of([1, *(e * x**i for i in range(1, 7))], [commitment, *old])
        assert left == sum_of([to_int(tau), *h], [base, *new])


@pytest.mark.parametrize("point", [BASE, IDENTITY])
@pytest.mark.parametrize("size", [0, 1, 2, 6])
def test_proof_of_zeros_gets_a_verdict(size, point):
    zeros = (ZERO,) * size
    proof = ShuffleProof(
        Commitments(*[point] * (len(fields(Commitments)) - 1), Masked(point, point)),
        Responses(zeros, zeros[2:], zeros, ZERO, ZERO, ZERO, ZERO),
    )
    assert not verify_shuffle(HERE, KEY, BEFORE[:size], (Masked(point, point),) * size, proof)


@pytest.mark.parametrize("key", [KEY, BASE, IDENTITY])
def test_honest_shuffle_of_a_degenerate_deck_has_only_points_that_decode(key):
    before = (Masked(BASE, BASE), Masked(subtract(IDENTITY, BASE), subtract(IDENTITY, BASE))) * 2
    after, proof = shuffle(HERE, key, before, prepare_shuffle(4, key, seeded()))
    assert verify_shuffle(HERE, key, before, after, proof)
    for point in [*points_of(proof), *(point for masked in after for point in astuple(masked))]:
        assert decode_point(point) == point


def test_preparation_serves_once():
    preparation = prepare_shuffle(6, KEY, seeded())
    assert holds(preparation)
    with pytest.raises(ValueError, match="second proof"):
        holds(preparation)


@pytest.mark.parametrize(("size", "key"), [(5, KEY), (6, BASE)])
def test_preparation_serves_only_its_key_and_size(size, key):
    with pytest.raises(ValueError, match="another key or size"):
        holds(prepare_shuffle(size, key, seeded()))


def test_preparation_prints_no_secret():
    assert "order" not in repr(prepare_shuffle(2, KEY, seeded()))


def test_single_card_cannot_be_shuffled():
    with pytest.raises(ValueError, match="at least 2"):
        prepare_shuffle(1, KEY)
