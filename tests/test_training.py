"""The scripts that rebuild and check the expert still run."""

import subprocess
import sys
from pathlib import Path

from p2pcards.bots.expert import network

ROOT = Path(__file__).parent.parent


def run(script, *arguments):
    command = [sys.executable, ROOT / "scripts" / script, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_training_writes_weights_of_the_shape_that_the_expert_reads(tmp_path):
    run("train", "--only", "pairs", "--share", 0.001, "--out", tmp_path)
    written = (tmp_path / "pairs.bin").read_bytes()
    assert any(written)
    assert len(written) == (Path(network.__file__).parent / "weights/pairs.bin").stat().st_size


def test_the_count_of_endings_thrown_away_tells_the_levels_apart():
    arguments = ("podkidnoy", "--endings", 8, "--level")
    assert " 0 of 8 thrown away" in run("endings", *arguments, "expert")
    assert " 0 of 8 thrown away" not in run("endings", *arguments, "random")
