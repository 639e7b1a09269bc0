"""Installed away from the checkout, the product does its job; and the locks fit pyproject.toml.

Nothing here needs a network: the dependencies are borrowed from the environment of the tests.
.ci/check-installers does the same from git, with pip, pipx and uv, fetching them for real.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
OFFLINE = ("--no-index", "--no-deps", "--no-build-isolation")


def call(*argv, cwd=None, input=""):
    done = subprocess.run(
        argv, cwd=cwd, input=input, capture_output=True, encoding="utf-8", timeout=300
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def copy_checkout(folder):
    for name in ("p2pcards", "scripts", "locks"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for file in (ROOT / "pyproject.toml", ROOT / ".gitignore", *ROOT.glob("README.md")):
        shutil.copy(file, folder)
    return folder


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    call(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", folder, ROOT)
    (built,) = folder.glob("*.whl")
    return built


def install(source, folder):
    venv.create(folder, symlinks=sys.platform != "win32")
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    # A path in a .pth file is searched last, and its own .pth files, the checkout's too, are not.
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    programs = Path(sysconfig.get_path("scripts", "venv", {"base": folder}))
    call(programs / "python", "-m", "pip", "install", *OFFLINE, "--ignore-installed", source)
    return programs


def test_the_wheel_holds_every_file_of_the_package_and_no_other(wheel):
    packed = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert "p2pcards/words/cli.toml" in packed
    assert packed == {
        file.relative_to(ROOT).as_posix()
        for file in (ROOT / "p2pcards").rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    }


def test_an_installed_copy_plays_a_game_and_both_its_commands_audit_it(wheel, tmp_path):
    programs = install(wheel, tmp_path / "environment")
    python = programs / "python"
    location = call(python, "-c", "import p2pcards; print(p2pcards.__file__)", cwd=tmp_path)
    assert Path(location.strip()).is_relative_to(tmp_path / "environment")

    commands = [[programs / "p2pcards"], [python, "-m", "p2pcards"]]
    practice = ["play", "napoleon", "--bots", "1", "--bot", "easy", "--deals", "1", "--json"]
    finished = json.loads(call(*commands[0], *practice, cwd=tmp_path).splitlines()[-1])
    audit = ["audit", finished["transcript"], "--json", "--lang", "ru"]
    first, second = (json.loads(call(*auditor, *audit, cwd=tmp_path)) for auditor in commands)
    assert first == second
    assert (first["verdict"], first["head"]) == ("valid", finished["head"])


def locked(name):
    """Each line of a lock, with its hashes."""
    lines = (ROOT / "locks" / name).read_text("utf-8").replace("\\\n", "").splitlines()
    return {Requirement(line.split("--hash")[0]): re.findall("--hash=\\S+", line) for line in lines}


@pytest.mark.parametrize(("lock", "group"), [("run.txt", "build"), ("dev.txt", "dev")])
def test_a_lock_satisfies_pyproject(lock, group):
    pins = [
        (canonicalize_name(pin.name), exact.version)
        for pin in locked(lock)
        for exact in pin.specifier
    ]
    tools = [entry for entry in PROJECT["dependency-groups"][group] if isinstance(entry, str)]
    assert [
        str(wanted)
        for wanted in map(Requirement, PROJECT["project"]["dependencies"] + tools)
        if not any(
            name == canonicalize_name(wanted.name) and version in wanted.specifier
            for name, version in pins
        )
    ] == [], "run scripts/lock"


def test_the_tests_run_on_the_versions_that_players_get():
    assert locked("run.txt").items() <= locked("dev.txt").items()


@pytest.mark.parametrize("lock", ["dev.txt", "executable.txt"])
def test_everything_is_locked_by_hash_and_to_no_place(lock):
    assert all(hashes and pin.url is None for pin, hashes in locked(lock).items())


@pytest.mark.unix("sh")
def test_without_a_new_enough_python_the_script_says_so(tmp_path):
    checkout, programs = copy_checkout(tmp_path / "a checkout"), tmp_path / "bin"
    programs.mkdir()
    for name in ("cat", "cksum", "dirname", "grep", "readlink"):
        (programs / name).symlink_to(shutil.which(name))
    done = subprocess.run(
        [checkout / "scripts/run"],
        env={**os.environ, "PATH": str(programs)},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (2, "")
    assert re.fullmatch("error: no Python 3.11 or later .*\nhint: .*\n", done.stderr)
