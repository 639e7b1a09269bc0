import hashlib
import re
from itertools import count
from pathlib import Path

from p2pcards.cards import CARDS
from p2pcards.crypto.challenge import Context, challenge, digest
from p2pcards.crypto.deck import card_point
from p2pcards.crypto.group import BASE, decode_point
from p2pcards.crypto.shuffle import _generator
from p2pcards.crypto.signature import fingerprint
from tests.crypto.dealing import ELSEWHERE, HERE, framed, specified_challenge

PRIME = 2**255 - 19
D = -121665 * pow(121666, -1, PRIME)


def specified_point(label, name):
    """The specification's hash to a point, in plain integers, as with no libsodium at hand."""
    for attempt in count():
        hashed = hashlib.sha256(framed(label, name, attempt.to_bytes(8, "big"))).digest()
        sign, y = divmod(int.from_bytes(hashed, "little"), 2**255)
        square = (y * y - 1) * pow(D * y * y + 1, -1, PRIME) % PRIME
        x = pow(square, (PRIME + 3) // 8, PRIME)
        if x * x % PRIME != square:
            x = x * pow(2, (PRIME - 1) // 4, PRIME) % PRIME
        if x * x % PRIME == square:
            break
    x = x if x % 2 == sign else -x
    for _ in range(3):
        cross = D * x * x * y * y
        x, y = (
            2 * x * y * pow(1 + cross, -1, PRIME) % PRIME,
            (y * y + x * x) * pow(1 - cross, -1, PRIME) % PRIME,
        )
    return (y + x % 2 * 2**255).to_bytes(32, "little")


def test_digest_is_as_specified():
    assert digest("label", b"ab", b"") == hashlib.sha256(framed(b"label", b"ab", b"")).digest()


def test_challenge_is_as_specified():
    assert challenge("p2pcards/1/any", HERE, b"ab") == specified_challenge("any", b"ab")


def test_moving_a_boundary_between_parts_changes_the_hash():
    splits = [("a", b"bc"), ("ab", b"c"), ("a", b"b", b"c"), ("a", b"bc", b""), ("abc",)]
    assert len({digest(*split) for split in splits}) == len(splits)
    assert len({challenge(label, HERE, *parts) for label, *parts in splits}) == len(splits)


def test_challenge_depends_on_table_round_and_seat():
    assert len({challenge("label", context) for context in [HERE, *ELSEWHERE]}) == 4


def test_card_points_are_hashed_from_their_names():
    ranks = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
    names = [f"{rank}{suit}".encode() for rank in ranks for suit in "CDHS"]
    expected = [specified_point(b"p2pcards/1/card", name) for name in names]
    assert [card_point(card) for card in CARDS] == expected


def test_generators_are_hashed_from_their_numbers():
    for number in range(1, 53):
        name = number.to_bytes(8, "big")
        assert _generator(number) == specified_point(b"p2pcards/1/generator", name)


def test_hashed_points_are_distinct_and_of_prime_order():
    points = [BASE, *map(card_point, CARDS), *map(_generator, range(1, 53))]
    assert len(set(map(decode_point, points))) == 105


def test_check_values_in_the_specification_are_the_ones_computed():
    page = Path(__file__).parents[2] / "protocol" / "cryptography.md"
    values = [
        digest("example", b"ab", b""),
        challenge("example", Context(bytes(32), 7, 1), b"ab"),
        *(card_point(CARDS[number]) for number in (0, 34, 51)),
        _generator(1),
    ]
    stated = re.findall(r"`([-0-9a-f]{24,})` \|", page.read_text(encoding="utf-8"))
    assert stated == [*map(bytes.hex, values), fingerprint(BASE)]
