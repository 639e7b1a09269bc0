"""What every test gets: a scratch data folder, English, processes and test hosts."""

import gc
import os
import signal
import sys
import tempfile
from pathlib import Path

import pytest

from p2pcards.words import set_language

# Before anything imports from it, so that its failed asserts show their values.
pytest.register_assert_rewrite("tests.support")

from tests.support.later_release import later_release, later_rules  # noqa: E402, F401
from tests.support.network import lab, loopback  # noqa: E402, F401
from tests.support.processes import run, run_here, spawn  # noqa: E402, F401
from tests.support.release import release  # noqa: E402, F401
from tests.support.remembered_arithmetic import REMEMBERED  # noqa: E402
from tests.support.systems import needs_unix  # noqa: E402

# tests/windows holds what only Windows does, and tests/wine is for scripts/test-windows.
collect_ignore = ["wine"] if sys.platform == "win32" else ["wine", "windows"]
collect_ignore.append("executable")  # .ci/check-executable builds what these need.


def pytest_configure(config):
    # A script's `&` starts the suite with Ctrl-C ignored, and `nohup` with a hang-up ignored.
    # Every process that a test starts would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if sys.platform != "win32":
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGTSTP):
            signal.signal(number, signal.SIG_DFL)
    config.addinivalue_line("markers", "unix(what): needs something that Windows lacks")


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait for a process, a timeout or the disk."""
    return (yield) + 1


def pytest_collection_finish():
    # The modules and the tests last for the whole run, so the garbage collector need not walk them.
    gc.freeze()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    for mark in item.iter_markers("unix"):
        needs_unix(*mark.args)


@pytest.fixture(scope="session", autouse=True)
def scratch_environment(tmp_path_factory, pytestconfig):
    """Also covers the fixtures that outlive a test, and a test that unsets P2PCARDS_HOME."""
    scratch = tmp_path_factory.mktemp("data")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "NO_COLOR"):
            patch.delenv(name, raising=False)
        patch.setenv("LANG", "C.UTF-8")
        for name in ("P2PCARDS_HOME", "XDG_DATA_HOME"):
            patch.setenv(name, str(scratch / name.lower()))
        patch.chdir(pytestconfig.rootpath)
        yield scratch


@pytest.fixture(scope="session", autouse=True)
def remembered_arithmetic():
    with pytest.MonkeyPatch.context() as patch:
        for replacement in REMEMBERED:
            patch.setattr(*replacement)
        yield


@pytest.fixture(autouse=True)
def data_folder(scratch_environment, monkeypatch):
    """This test's own P2PCARDS_HOME."""
    folder = Path(tempfile.mkdtemp(dir=scratch_environment))
    monkeypatch.setenv("P2PCARDS_HOME", str(folder))
    yield folder
    set_language("en")


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _no_skips_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _no_skips_in_ci((yield))


def _no_skips_in_ci(report):
    if report.skipped and os.environ.get("CI") == "true" and sys.platform != "win32":
        report.outcome = "failed"
        report.longrepr = f"no test may be skipped in CI: {report.longrepr}"
        vars(report).pop("wasxfail", None)  # pytest would not count this one as a failure.
    return report
