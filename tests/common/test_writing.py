"""Whatever goes wrong during a write, the old file stays whole."""

import errno
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from labirinto.common.errors import InputError
from labirinto.common.writing import move, remove, write_bytes
from tests.support import ROOT

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and links")


@pytest.fixture
def old(folder):
    (folder / "old.csv").write_bytes(b"old")
    return folder / "old.csv"


def failing(error):
    def fail(*_args, **_options):
        raise error

    return fail


@pytest.mark.parametrize(
    ("owner", "step", "error", "words"),
    [
        (os, "fsync", OSError(errno.ENOSPC, "full"), "disk is full"),
        (Path, "open", PermissionError(errno.EACCES, "denied"), "folder is read-only"),
        (Path, "open", OSError(errno.EROFS, "read-only"), "folder is read-only"),
        (Path, "replace", PermissionError(errno.EACCES, "in use"), "such as Excel"),
        (os, "fsync", KeyboardInterrupt(), None),
    ],
)
def test_a_failed_write(owner, step, error, words, old, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(owner, step, failing(error))
        with pytest.raises(InputError if words else KeyboardInterrupt, match=words):
            write_bytes(old, b"new")
    assert old.read_bytes() == b"old"
    assert list(old.parent.iterdir()) == [old]


@posix_only
@pytest.mark.parametrize(
    "mishap",
    [
        "os.fsync = lambda _file: os.kill(os.getpid(), 9)",
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))",
    ],
)
def test_a_kill_or_a_real_lack_of_room_in_the_middle(mishap, old):
    script = (
        "import os, resource; from labirinto.common.writing import write_bytes;"
        f"{mishap}; write_bytes({str(old)!r}, bytes(100_000))"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True).returncode
    assert old.read_bytes() == b"old"


CHANGES = {
    "write": lambda file: write_bytes(file, b"new"),
    "move": lambda file: move(file, Path("a/b/moved.csv")),
    "remove": remove,
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_file_that_stays_open_is_named_and_kept(change, old, windows, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda _seconds: None)
    with windows.holding(old), pytest.raises(InputError, match=r"old\.csv: .* such as Excel"):
        CHANGES[change](old)
    assert old.read_bytes() == b"old"


@pytest.mark.parametrize("change", CHANGES)
def test_a_file_that_an_antivirus_soon_closes_is_changed(change, old, windows, monkeypatch):
    with ExitStack() as antivirus:
        antivirus.enter_context(windows.holding(old))
        monkeypatch.setattr(time, "sleep", lambda _seconds: antivirus.close())
        CHANGES[change](old)
    left = {file.name: file.read_bytes() for file in old.parent.rglob("*.csv")}
    assert left == {"write": {"old.csv": b"new"}, "move": {"moved.csv": b"old"}}.get(change, {})


@posix_only
def test_links_and_permissions_are_kept(old):
    old.chmod(0o640)
    Path("link").symlink_to(old)
    write_bytes("link", b"new")
    assert (old.read_bytes(), old.stat().st_mode & 0o777) == (b"new", 0o640)
