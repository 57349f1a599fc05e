import gc
import os
import shutil
import sys

import pytest
from hypothesis import HealthCheck, settings

from labirinto.autograder.running.sandbox.workdir import Workdir
from tests import warm_javac
from tests.windows import Windows

# Help texts are translated as the commands are imported, so this comes before any test does.
os.environ["LANGUAGE"] = "en"
# Hundreds of tests start Python anew, and each would compile the whole package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# By default, the garbage collector takes a sixth of the time, going over the thousands of collected
# tests again and again.
gc.set_threshold(50_000)

QUIET = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("ci", max_examples=60, derandomize=True, **QUIET)
settings.register_profile("long", max_examples=20_000, derandomize=False, **QUIET)
settings.load_profile("ci")

# The headless shell comes first: it has no window to draw, and opens a tab in half the time.
CHROMIUMS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
CHROMIUM_FLAGS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",  # it reaches no other computer
    "--disable-gpu",
    # The full browser would start three more processes for each test. This flag replaces
    # Playwright's own list, of which the tests need only the first name.
    "--disable-features=PaintHolding,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "SpareRendererForSitePerProcess",
]


@pytest.fixture(scope="session", autouse=True)
def one_javac_for_all():
    """Java is compiled by a javac that keeps running, unless a test asks for `real_javac`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Workdir, "start_compiler", warm_javac.start_warm_compiler)
        yield


@pytest.fixture
def real_javac(monkeypatch):
    """Each program is compiled by a new, confined javac, as it is for a user."""
    monkeypatch.setattr(Workdir, "start_compiler", warm_javac.start_real_compiler)


@pytest.fixture(scope="session", autouse=True)
def no_waiting_for_the_disk():
    """The tests save thousands of files, and none of them must survive a power cut."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", lambda _descriptor: None)
        yield


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty current folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def windows(monkeypatch):
    """Files with the limits that they have on Windows."""
    return Windows(monkeypatch)


@pytest.fixture(scope="session")
def browser():
    """Chromium, driven by Playwright. Without it the test is skipped, except in Linux's CI."""
    program = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if not program and not (os.environ.get("CI") and sys.platform == "linux"):
        pytest.skip("Chromium is not on the PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
