import pytest
from nacl import bindings as sodium

from p2pcards.crypto.group import (
    BASE,
    IDENTITY,
    ORDER,
    ZERO,
    add,
    combine,
    decode_point,
    decode_scalar,
    minus,
    multiply,
    plus,
    random_scalar,
    subtract,
    times,
    to_int,
    to_scalar,
    total,
)
from tests.crypto.dealing import seeded

PRIME = 2**255 - 19
OF_ORDER_8 = bytes.fromhex("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05")
SMALL_ORDER = [total([OF_ORDER_8] * count) for count in range(1, 8)]
POINT = multiply(to_scalar(12345), BASE)


def test_small_order_points_of_these_tests_are_all_seven():
    assert len({IDENTITY, *SMALL_ORDER}) == 8
    assert total([OF_ORDER_8] * 8) == IDENTITY


@pytest.mark.parametrize(
    "encoded",
    [
        b"",
        POINT[:31],
        POINT + b"\0",
        IDENTITY,
        (2).to_bytes(32, "little"),  # Not on the curve.
        *SMALL_ORDER,
        *(add(POINT, small) for small in SMALL_ORDER),
    ],
    ids=bytes.hex,
)
def test_point_outside_the_prime_order_group_is_refused(encoded):
    with pytest.raises(ValueError, match="point of prime order"):
        decode_point(encoded)


def test_no_second_encoding_of_a_point_is_accepted():
    for y in [1, *range(PRIME, 2**255)]:
        for sign in (0, 2**255):
            with pytest.raises(ValueError, match="canonical"):
                decode_point((y + sign).to_bytes(32, "little"))


@pytest.mark.parametrize(
    "encoded", [b"", bytes(31), bytes(33), ORDER.to_bytes(32, "little"), b"\xff" * 32]
)
def test_scalar_out_of_range_is_refused(encoded):
    with pytest.raises(ValueError, match="scalar"):
        decode_scalar(encoded)


def test_canonical_values_decode_to_themselves():
    assert decode_point(POINT) == POINT
    assert decode_scalar(ZERO) == ZERO
    assert to_int(decode_scalar(to_scalar(-1))) == ORDER - 1


@pytest.mark.parametrize(
    ("scalar", "point"), [(ZERO, POINT), (ZERO, BASE), (to_scalar(5), IDENTITY), (ZERO, IDENTITY)]
)
def test_what_libsodium_refuses_to_multiply_gives_the_identity(scalar, point):
    with pytest.raises(RuntimeError):
        sodium.crypto_scalarmult_ed25519_noclamp(scalar, point)
    assert multiply(scalar, point) == IDENTITY


def test_sums_pass_through_the_identity():
    opposite = multiply(to_scalar(-1), POINT)
    assert total([]) == subtract(POINT, POINT) == total([POINT, opposite]) == IDENTITY
    assert total([POINT, opposite, BASE]) == BASE


def test_base_is_the_point_of_libsodiums_table():
    scalar = random_scalar(seeded())
    assert multiply(scalar, BASE) == sodium.crypto_scalarmult_ed25519_noclamp(scalar, BASE)


def test_scalars_compute_modulo_the_order():
    entropy = seeded()
    scalars = [ZERO, to_scalar(-1), random_scalar(entropy), random_scalar(entropy)]
    for s in scalars:
        for t in scalars:
            assert plus(s, t) == to_scalar(to_int(s) + to_int(t))
            assert minus(s, t) == to_scalar(to_int(s) - to_int(t))
            assert times(s, t) == to_scalar(to_int(s) * to_int(t))


def test_random_scalar_is_reduced_from_512_bits():
    assert random_scalar(lambda count: b"\xff" * count) == to_scalar(2**512 - 1)


def test_combination_is_never_zipped_short():
    with pytest.raises(ValueError, match="zip"):
        combine([to_scalar(1)], [BASE, POINT])
