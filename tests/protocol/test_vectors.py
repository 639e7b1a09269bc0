"""The package gives the stated verdict on every vector, committed or made afresh."""

import json
import runpy
import sys
from dataclasses import make_dataclass
from pathlib import Path

import pytest

from p2pcards.audit.together import compare
from p2pcards.audit.verdict import audit_file
from p2pcards.cards import CARDS
from p2pcards.crypto.challenge import Context
from p2pcards.crypto.keys import verify_key
from p2pcards.crypto.shares import verify_shares
from p2pcards.crypto.shuffle import verify_shuffle
from p2pcards.crypto.void import verify_void
from p2pcards.table.codec import PROTOCOL_1, Layouts, Malformed
from tests.support.cheats import CHEATS
from tests.support.release import as_released
from tests.support.sampling import sampled

ROOT = Path(__file__).parents[2]
VECTORS = ROOT / "protocol" / "vectors"


def listed(index):
    return {entry["name"]: entry for entry in json.loads(index.read_text("utf-8"))}


def verify_void_of_numbers(context, key, held, allowed, proof):
    return verify_void(context, key, held, [CARDS[number] for number in allowed], proof)


MANIFEST, PROOFS = listed(VECTORS / "manifest.json"), listed(VECTORS / "proofs.json")
FAULTS = {f"cheating-{name.replace('_', '-')}": cheat.fault for name, cheat in CHEATS.items()}
VERIFIERS = {
    "key": (verify_key, "point KeyProof"),
    "share": (verify_shares, "point Masked* point* ShareProof"),
    "shuffle": (verify_shuffle, "point Masked* Masked* ShuffleProof"),
    "void": (verify_void_of_numbers, "point Masked* uint* VoidProof"),
}


def check_transcripts(folder, vector):
    reports = compare([audit_file(folder / file["path"]) for file in vector["files"]])
    for file, report in zip(vector["files"], reports, strict=True):
        found, expected = (
            json.loads(json.dumps(report.as_json())),
            {"culprit": None, **file["audit"]},
        )
        # A deal's result may have gained keys since its vector was released.
        stated = as_released({key: found.get(key) for key in expected}, expected)
        assert stated == expected, found["reason"]
    if vector["name"] in FAULTS:
        assert reports[0].faults[0].reason.key == FAULTS[vector["name"]]


def holds(vector):
    verify, types = VERIFIERS[vector["kind"]]
    fields = {f"at_{place}": kind for place, kind in enumerate(types.split())}
    array = make_dataclass("Values", fields)
    layout = ", ".join(f"{name}: {kind}" for name, kind in fields.items())
    layouts = Layouts(PROTOCOL_1).declare({array: f"[{layout}]"})
    try:
        values = layouts.decode(array, bytes.fromhex(vector["values"]))
    except Malformed:
        return False
    context = Context(bytes.fromhex(vector["table"]), vector["round"], vector["seat"])
    return verify(context, *vars(values).values())


def contents(folder):
    return {path.name: path.read_bytes() for path in (folder / "transcripts").iterdir()}


@pytest.mark.parametrize("name", MANIFEST)
def test_audit_gives_the_stated_verdict(name):
    check_transcripts(VECTORS, MANIFEST[name])


@pytest.mark.parametrize("name", PROOFS)
def test_a_single_proof_holds_only_if_it_is_stated_to(name):
    assert holds(PROOFS[name]) is PROOFS[name]["valid"]


def test_the_manifest_lists_every_transcript():
    paths = {file["path"] for vector in MANIFEST.values() for file in vector["files"]}
    assert paths == {f"transcripts/{name}" for name in contents(VECTORS)}


def test_the_script_makes_the_vectors_and_keeps_those_that_are_there(tmp_path, monkeypatch):
    released = {**MANIFEST["valid-stopped"], "reason": "Made by an earlier release."}
    (tmp_path / "manifest.json").write_text(json.dumps([released]), "utf-8")
    (tmp_path / "transcripts").mkdir()
    (tmp_path / released["files"][0]["path"]).write_bytes(b"released")

    # These recipes play whole deals until the cards suit them. What they made is checked above.
    left_out = sampled([], ["honest._games", "cheating._modified_seats", "house_rules.vectors"])
    for recipe in left_out:
        monkeypatch.setattr(f"protocol.vectors.recipes.{recipe}", lambda *_: ())
    monkeypatch.setattr(sys, "argv", ["vectors", str(tmp_path)])
    runpy.run_path(str(ROOT / "scripts" / "vectors"), run_name="__main__")

    made, proofs = listed(tmp_path / "manifest.json"), listed(tmp_path / "proofs.json")
    assert proofs.keys() == PROOFS.keys()
    assert 1 < len(made) < len(MANIFEST) if left_out else made.keys() == MANIFEST.keys()
    assert made.pop("valid-stopped") == released
    assert (tmp_path / released["files"][0]["path"]).read_bytes() == b"released"
    assert all(holds(proof) is proof["valid"] for proof in proofs.values())
    # Those that came out as committed are checked above. Others differ once a bot has changed.
    unchanged = dict(contents(tmp_path).items() & contents(VECTORS).items())
    for name, vector in made.items():
        names = {Path(file["path"]).name for file in vector["files"]}
        if vector != MANIFEST[name] or not names <= unchanged.keys():
            check_transcripts(tmp_path, vector)
