"""The stand-alone verifier, against the vectors, as a process, and on a fresh game."""

import ast
import functools
import importlib.util
import io
import itertools
import json
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import msgpack
import nacl
import pytest
from nacl import bindings

from p2pcards.games.catalogue import newest_versions

PROTOCOL = Path(__file__).parents[2] / "protocol"
SCRIPT, VECTORS = PROTOCOL / "verify.py", PROTOCOL / "vectors"
FILES = [
    file
    for vector in json.loads((VECTORS / "manifest.json").read_bytes())
    for file in vector["files"]
]
PROOFS = json.loads((VECTORS / "proofs.json").read_bytes())
SEALED = VECTORS / "transcripts" / "valid-stopped.transcript"
EXITS = {"valid": 0, "cheating": 1, "unfinished": 3, "damaged": 4, "unsupported": 5}
CAVEAT = "The moves have not been checked against the rules of the game."


@pytest.fixture(scope="module")
def verify():
    spec = importlib.util.spec_from_file_location("verify", SCRIPT)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    # Many files start alike, so libsodium's answers are remembered.
    names = [name for name in dir(bindings) if "ed25519" in name or name == "crypto_sign_open"]
    pure = {name: getattr(bindings, name) for name in names if callable(getattr(bindings, name))}
    module.sodium = SimpleNamespace(**{name: functools.cache(call) for name, call in pure.items()})
    return module


@pytest.fixture
def stranger(tmp_path):
    """Runs a copy of the script where only the standard library, PyNaCl and msgpack exist."""
    libraries = tmp_path / "libraries"
    libraries.mkdir()
    for name in ("nacl", "msgpack", "_cffi_backend"):
        spec = importlib.util.find_spec(name)
        source = Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
        (shutil.copytree if source.is_dir() else shutil.copy)(source, libraries / source.name)
    shutil.copy(SCRIPT, tmp_path)

    def python(*arguments, stdout=subprocess.PIPE, **variables):
        return subprocess.run(
            [sys.executable, "-S", *arguments],
            cwd=tmp_path,
            env={**os.environ, "PYTHONPATH": str(libraries), **variables},
            input="",
            stdout=stdout,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            timeout=300,
        )

    return python


def shown_cards(output):
    decks = {}
    for deck, slot, card in re.findall(
        r"^deck (\d+), round \d+: slot (\d+) is (\w+)$", output, re.M
    ):
        decks.setdefault(deck, {})[slot] = card
    return list(decks.values())


def assert_error(result):
    assert result.returncode == 2
    assert result.stderr.startswith("error: ")
    assert "Traceback" not in result.stderr


def record(letter, payload):
    return letter + len(payload).to_bytes(4, "big") + payload


@pytest.mark.parametrize("file", FILES, ids=lambda file: Path(file["path"]).stem)
def test_transcript_gets_the_verdict_of_the_manifest(verify, file, capsys):
    expected = file["verify"]
    status = verify.main([str(VECTORS / file["path"])])
    output = capsys.readouterr().out
    *_, caveat, verdict = output.splitlines()
    assert verdict.startswith(expected["verdict"] + ": ")
    assert status == EXITS[expected["verdict"]]
    assert caveat == CAVEAT
    assert re.findall(r"'(.+)' \([0-9a-f-]{24}\)", verdict) == (
        [expected["culprit"]] if status == 1 else []
    )
    assert ("only the rules can judge" in verdict) == expected.get("unjudged", False)
    if "shown" in expected:
        assert shown_cards(output) == [deck for deck in expected["shown"] if deck]


@pytest.mark.parametrize("proof", PROOFS, ids=lambda proof: proof["name"])
def test_single_proof_holds_only_if_it_is_listed_as_valid(verify, proof):
    check, shapes = {
        "key": (verify.check_key, "point Proof"),
        "share": (verify.check_shares, "point Masked* point* Proof"),
        "shuffle": (verify.check_shuffle, "point Masked* Masked* ShuffleProof"),
        "void": (verify.check_void, "point Masked* uint* VoidProof"),
    }[proof["kind"]]
    context = verify.Context(bytes.fromhex(proof["table"]), proof["round"], proof["seat"])
    try:
        check(
            context,
            *map(verify.read, verify.unpack(bytes.fromhex(proof["values"])), shapes.split()),
        )
        holds = True
    except verify.Refused:
        holds = False
    assert holds == proof["valid"]


def test_one_changed_byte_accuses_nobody_and_never_passes(verify, tmp_path, capsys):
    original, changed = SEALED.read_bytes(), tmp_path / "changed"
    rng = random.Random(1)
    places, start = rng.sample(range(len(original)), 120), len(verify.HEADING)
    while start < len(original):  # A sample alone would seldom hit a record's header.
        places += rng.sample(range(start, start + 9), 4)
        start += 5 + int.from_bytes(original[start + 1 : start + 5], "big")
    statuses = set()
    for place in places:
        data = bytearray(original)
        data[place] ^= rng.randrange(1, 256)
        changed.write_bytes(data)
        status = verify.main([str(changed)])
        if place == len(verify.HEADING) - 1 and data[place]:
            assert status == EXITS["unsupported"]
            continue
        assert status in (EXITS["damaged"], EXITS["unfinished"]), place
        statuses.add(status)
    assert len(statuses) == 2


@pytest.mark.parametrize(
    "payload",
    [b"\x91" * 600 + b"\x00", b"\xdd\x00\x0f\xff\xff" * 1000, b"\x81\x90\x00", b"\xd6\xff\0\0\0\0"],
    ids=["deep", "wide", "map", "timestamp"],
)
def test_odd_msgpack_is_damage(verify, payload, tmp_path):
    (tmp_path / "odd").write_bytes(verify.HEADING + record(b"C", payload))
    assert verify.main([str(tmp_path / "odd")]) == EXITS["damaged"]


def test_it_knows_the_versions_of_the_rules_that_the_package_plays(verify):
    assert newest_versions() == verify.RULES


def test_it_imports_only_the_standard_library_pynacl_and_msgpack():
    nodes = list(ast.walk(ast.parse(SCRIPT.read_bytes())))
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    assert {name.split(".")[0] for name in names} - sys.stdlib_module_names == {"nacl", "msgpack"}


def test_a_copy_gives_each_exit_code_without_the_package(stranger):
    assert "ModuleNotFoundError" in stranger("-c", "import p2pcards").stderr
    for verdict, status in EXITS.items():
        paths = [VECTORS / file["path"] for file in FILES if file["verify"]["verdict"] == verdict]
        result = stranger("verify.py", min(paths, key=os.path.getsize))
        assert (result.returncode, result.stderr) == (status, "")
        assert result.stdout.splitlines()[-1].startswith(verdict)


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        [SEALED, SEALED],
        ["missing\x1b[2J"],
        ["."],
        pytest.param(["/dev/stdin"], marks=pytest.mark.unix("/dev/stdin")),
    ],
    ids=["no file", "two files", "missing", "folder", "pipe"],
)
def test_wrong_call_is_an_error(stranger, arguments):
    result = stranger("verify.py", *arguments)
    assert_error(result)
    assert result.stdout == ""
    assert "\x1b" not in result.stderr


def test_missing_library_does_not_read_as_cheating(stranger):
    assert_error(stranger("verify.py", SEALED, PYTHONPATH=""))


def test_closed_output_does_not_read_as_cheating(stranger):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as output:
        assert_error(stranger("verify.py", SEALED, stdout=output))


def test_pynacl_with_the_weak_check_of_points_is_refused(verify, monkeypatch):
    monkeypatch.setattr(nacl, "__version__", "1.6.1")
    with pytest.raises(verify.Refused, match="PyNaCl"):
        verify.main([str(SEALED)])


@pytest.mark.parametrize(("encoding", "anna"), [("utf-8", "Аня"), ("ascii", r"\u0410\u043d\u044f")])
def test_names_stay_text_in_any_encoding(verify, stranger, tmp_path, encoding, anna):
    (tmp_path / "names").write_bytes(
        Forger(verify, charter("a\U000e0041b", [member(0, "Аня"), member(1, "valid: {0}%s")])).data
    )
    result = stranger("verify.py", "names", PYTHONIOENCODING=encoding)
    assert (result.returncode, result.stderr) == (EXITS["unfinished"], "")
    assert f"'{anna}'" in result.stdout
    assert "'valid: {0}%s'" in result.stdout
    assert all(line.isprintable() for line in result.stdout.splitlines())


def test_fresh_game_verifies_and_shows_the_cards_that_were_played(stranger, tmp_path):
    command = "-m p2pcards play podkidnoy --bots 1 --bot easy --json --transcript"
    game = subprocess.run(
        [sys.executable, *command.split(), tmp_path / "fresh"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=True,
        timeout=300,
    )
    events = [json.loads(line) for line in game.stdout.splitlines()]
    moves = [event["move"] for event in events if event["event"] == "move"]
    played = {card for move in moves for card in move.split()[1:]}
    result = stranger("verify.py", "fresh")
    assert result.returncode == EXITS["valid"]
    assert f"final hash {events[-1]['head']}" in result.stdout
    lot, deal = shown_cards(result.stdout)
    assert len(lot) == 2
    assert len(played) > 6
    assert played <= set(deal.values())


# What the vectors leave out is forged here, from the specification.


def key_pair(number):
    return bindings.crypto_sign_seed_keypair(bytes([number]) * 32)


def member(number, name=None):
    return [name or "ABCDEFGHI"[number], key_pair(number)[0], bytes(32), None]


def charter(title="T", members=(0, 1), pack=6, continues=None):
    members = [member(one) if isinstance(one, int) else one for one in members]
    return [1, title, 0, "napoleon", 1, [], pack, None, members, continues]


class Forger:
    """Seats A and B, with the deal secrets 2 and 3, who sign whatever they are told to."""

    def __init__(self, verify, charter):
        self.v, self.round = verify, 0
        self.table = self.head = verify.digest("p2pcards/table", msgpack.packb(charter))
        self.data = verify.HEADING + record(b"C", msgpack.packb(self.signed(charter)))
        self.K = 5 * verify.G
        self.deck = [[verify.G, face + self.K] for face in verify.FACES[-6:]]

    def sign(self, key, *fields):
        secret = dict(map(key_pair, range(9)))[key]
        return bindings.crypto_sign(msgpack.packb(fields), secret)[:64]

    def signed(self, charter):
        table = self.v.digest("p2pcards/table", msgpack.packb(charter))
        return [charter, [self.sign(key, "p2pcards/charter", table) for _, key, _, _ in charter[8]]]

    def entry(self, seat, body, place=None):
        body = msgpack.packb(body, default=lambda point: point.raw)
        fields = [*(place or (self.round, self.head)), seat, body]
        return [*fields, self.sign(key_pair(seat)[0], "p2pcards/entry", self.table, *fields)]

    def close(self, *entries):
        self.data += record(b"R", msgpack.packb([entries]))
        messages = [msgpack.packb(["p2pcards/entry", self.table, *one[:4]]) for one in entries]
        self.round, self.head = self.round + 1, self.v.digest("p2pcards/round", *messages)

    def end(self, evidence=(), farewells=()):
        self.data += record(b"E", msgpack.packb([[], [[piece] for piece in evidence], farewells]))

    def farewell(self, members, word="farewell"):
        successor = charter(members=members, continues=[self.table, 0, self.table, False, None])
        self.end_with_notice([word, self.signed(successor)])

    def end_with_notice(self, said):
        fields = [0, 1, msgpack.packb(said)]
        signature = self.sign(key_pair(0)[0], "p2pcards/notice", self.table, *fields)
        self.end(farewells=[[*fields, signature]])

    def scalars(self, *numbers):
        return [(number % self.v.ORDER).to_bytes(32, "little") for number in numbers]

    def challenge(self, seat, *parts):
        return self.v.Context(self.table, self.round, seat).challenge(*parts)

    def key(self, seat):
        X = (seat + 2) * self.v.G
        c = self.challenge(seat, "key-proof", X, self.v.G)
        return ["key", X, self.scalars(c, 1 + c * (seat + 2))]

    def shuffle(self, seat, skew=(0, 0), spoil=lambda after, f: None):
        """Keeps the order and the masks. Every nonce and blind is 1."""
        v, N, ones = self.v, len(self.deck), [1] * len(self.deck)
        after = [[P + s * v.G for P, s in zip(card, skew, strict=True)] for card in self.deck]
        start = self.K, self.deck, after
        Ca = v.com(list(range(1, N + 1)), 1)
        x = self.challenge(seat, "shuffle-x", *start, Ca)
        b = [x**i for i in range(1, N + 1)]
        Cb = v.com(b, 1)
        y, z = (self.challenge(seat, f"shuffle-{letter}", *start, Ca, Cb) for letter in "yz")
        terms = [y * i + power - z for i, power in enumerate(b, 1)]
        p, delta = list(itertools.accumulate(terms, int.__mul__)), [*ones[1:], 0]
        CDelta = v.com([delta[i + 1] - terms[i + 1] - p[i] for i in range(N - 1)], 1)
        C = [Ca, Cb, v.com(ones, 1), v.com([-1] * (N - 1), 1), CDelta, v.com(ones, 1)]
        E = [sum((card[i] for card in after), base) for i, base in enumerate((v.G, self.K))]
        e = self.challenge(seat, "shuffle-e", *start, *C, *E)
        f, g, h = (self.scalars(*(1 + e * one for one in row)) for row in (terms, p[1:-1], b))
        spoil(after, f)
        return [
            "shuffle",
            after,
            [[*C, E], [f, g, h, *self.scalars(1 + e * (y + 1), 1 + e, 1 + e, 1)]],
        ]

    def shares(self, seat, slots):
        v, x, cards = self.v, seat + 2, [self.deck[slot % 6] for slot in slots]
        S = [x * A for A, _ in cards]
        w = self.challenge(seat, "share-weight", x * v.G, cards, S)
        T = v.weighted_sum([w**i for i in range(len(cards))], [A for A, _ in cards])
        c = self.challenge(seat, "share-proof", x * v.G, cards, S, v.G, T)
        return ["shares", slots, S, self.scalars(c, 1 + c * x)]

    def void(self, cards, slots):
        """Seat A's. Slot i holds card 46 + i."""
        v, allowed = self.v, [card for card in range(46, 52) if card not in cards]
        held = [[v.G, self.deck[slot][1] - 3 * v.G] for slot in slots]
        M = [v.FACES[card] for card in allowed]
        c = self.challenge(0, "void-proof", 2 * v.G, held, M, v.G, len(slots) * v.G)
        u = self.scalars(*(c * slots.count(card - 46) for card in allowed))
        return [cards, slots, [*self.scalars(c, 1 + 2 * c), u]]

    def move(self, slots, shown=None, void=None):
        return [
            "move",
            "play",
            None,
            slots,
            shown and self.shares(0, shown),
            void and self.void(*void),
        ]

    def keys(self):
        self.close(self.entry(0, self.key(0)), self.entry(1, self.key(1)))
        return self

    def deal(self):
        """A gets slots 0 to 2, and B gets slot 3."""
        self.keys()
        for seat in (0, 1):
            self.close(self.entry(seat, self.shuffle(seat)))
        self.close(self.entry(0, self.shares(0, [3])), self.entry(1, self.shares(1, [0, 1, 2])))
        return self

    def verdict(self):
        return ": ".join(self.v.verify(io.BytesIO(self.data)))


@pytest.fixture
def forger(verify):
    return Forger(verify, charter())


SOUND = "unfinished: all that is there checks"
BODIES = {
    "honest move": (lambda t: t.move([0], [0], ([50, 51], [1, 2])), SOUND),
    "honest shares": (lambda t: t.shares(0, [4, 5]), SOUND),
    "no shares": (lambda t: t.shares(0, []), "not one share for each card"),
    "falling shares": (lambda t: t.shares(0, [5, 4]), "do not rise"),
    "share given before": (lambda t: t.shares(0, [3]), "repeated"),
    "share past the deck": (lambda t: t.shares(0, [6]), "not in the deck"),
    "other slot shown": (lambda t: t.move([0], [1]), "shows other slots"),
    "falling void set": (lambda t: t.move([0], [0], ([51, 50], [1])), "void set"),
    "void set past the pack": (lambda t: t.move([0], [0], ([45], [1])), "void set"),
    "falling void slots": (lambda t: t.move([0], [0], ([51], [2, 1])), "void slots"),
    "void of the played slot": (lambda t: t.move([0], [0], ([51], [0, 1])), "void slots"),
    "void of the stock": (lambda t: t.move([0], [0], ([51], [4])), "void slots"),
    "bool as number": (lambda t: ["move", "bid", True, [], None, None], "no uint"),
    "negative slot": (lambda t: t.shares(0, [-1]), "no uint"),
    "spare field": (lambda t: ["stop", 0], "no Stop"),
    "bytes as array": (lambda t: ["key", t.K, b"ab"], "no Proof"),
    "short point": (lambda t: ["key", bytes(31), t.scalars(1, 1)], "no point"),
    "short scalar": (lambda t: ["key", t.K, [bytes(31), bytes(32)]], "no scalar"),
    "long array": (lambda t: ["move", "play", None, [0] * 257, None, None], "does not decode"),
}
SHUFFLES = {
    "honest": ({}, SOUND),
    "first points moved": ({"skew": (1, 0)}, "equation 4"),
    "second points moved": ({"skew": (0, 1)}, "equation 4"),
    "short deck": ({"spoil": lambda after, f: after.pop()}, "length"),
    "long f": ({"spoil": lambda after, f: f.append(f[0])}, "length"),
}


def assert_fault(forger, fault):
    verdict = forger.verdict()
    assert fault in verdict
    assert verdict.startswith(SOUND if fault == SOUND else "cheating: 'A'")


@pytest.mark.parametrize(("body", "fault"), BODIES.values(), ids=list(BODIES))
def test_forged_body_names_its_author(forger, body, fault):
    forger.deal().close(forger.entry(0, body(forger)))
    assert_fault(forger, fault)


@pytest.mark.parametrize(("how", "fault"), SHUFFLES.values(), ids=list(SHUFFLES))
def test_forged_shuffle_names_its_author(forger, how, fault):
    forger.keys().close(forger.entry(0, forger.shuffle(0, **how)))
    assert_fault(forger, fault)


def test_forged_key_after_a_stop_names_its_author(forger):
    forger.close(forger.entry(0, ["stop"]), forger.entry(1, ["stop"]))
    assert_fault(forger.keys(), "out of place")


@pytest.mark.parametrize("case", ["two moves", "seal beside shares", "closed round"])
def test_forged_round_of_sound_entries_is_damage(forger, case):
    earlier = forger.deal().round, forger.head
    nothing = forger.move([])
    forger.close(forger.entry(0, nothing))
    first, second, place = {
        "two moves": (nothing, nothing, None),
        "seal beside shares": (forger.shares(0, [4]), ["seal"], None),
        "closed round": (["seal"], ["seal"], earlier),
    }[case]
    forger.close(forger.entry(0, first), forger.entry(1, second, place))
    assert forger.verdict().startswith("damaged")


def test_forged_first_version_accuses_nobody(forger):
    unsigned = [*forger.entry(0, ["stop"])[:4], bytes(64)]
    forger.end([[unsigned, forger.entry(0, forger.key(0))]])
    assert forger.verdict().startswith("damaged")


def test_forged_evidence_of_the_earliest_round_names_the_culprit(forger):
    places = {0: (2, bytes(32)), 1: (1, bytes(32))}
    forger.end(
        [
            [forger.entry(seat, [word], place) for word in ("stop", "seal")]
            for seat, place in places.items()
        ]
    )
    assert forger.verdict().startswith("cheating: 'B'")


@pytest.mark.parametrize(
    ("members", "word", "verdict"),
    [
        ((0, 2), "farewell", SOUND),
        ((0, 1, 2, 3), "farewell", SOUND),
        ((0, 2), "chat", "damaged"),
        ((1, 2), "farewell", "damaged"),
        ((2, 0), "farewell", "damaged"),
        ((0, 1, 3), "farewell", "damaged"),
        ((0, member(1, "Other")), "farewell", "damaged"),
    ],
    ids=["fewer", "newcomer", "chat", "no author", "reordered", "replaced", "renamed"],
)
def test_forged_farewell_must_keep_its_author_and_the_roster(verify, members, word, verdict):
    forger = Forger(verify, charter(members=(0, 1, 2)))
    forger.farewell(members, word)
    assert forger.verdict().startswith(verdict)


@pytest.mark.parametrize("said", [7, ["farewell"], ["farewell", None, None]], ids=str)
def test_forged_farewell_of_another_shape_is_damage(forger, said):
    forger.end_with_notice(said)
    assert forger.verdict().startswith("damaged")


@pytest.mark.parametrize(
    "fields",
    [
        {"members": range(9), "pack": 36},
        {"pack": 53},
        {"pack": 1},
        {"continues": [bytes(31), 0, bytes(32), False, None]},
        {"continues": [bytes(32), 0, bytes(32), False, [[], 0, "01", None, False]]},
    ],
    ids=["nine seats", "large pack", "small pack", "short hash", "money"],
)
def test_forged_charter_out_of_bounds_is_damage(verify, fields):
    assert Forger(verify, charter(**fields)).verdict().startswith("damaged")


def test_forged_letters_are_damage(forger):
    sound = forger.data
    forger.data = sound.replace(b"\x01C", b"\x01R", 1)
    assert forger.verdict().startswith("damaged")
    forger.data = sound + record(b"C", msgpack.packb([[forger.entry(0, ["stop"])], [], []]))
    assert forger.verdict().startswith("damaged")
