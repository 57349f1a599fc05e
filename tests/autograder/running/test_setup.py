"""This computer's own trouble stops the command with its cause, and is no student's fault."""

import errno
import pickle
import shutil
import sys
import tempfile
from functools import cache
from pathlib import Path

import pytest

from labirinto.autograder.running import java as java_build
from labirinto.autograder.running import python
from labirinto.autograder.running.errors import SetupError
from labirinto.autograder.running.sandbox import bubblewrap
from tests.autograder.running.helpers import java, needs_jdk, shown
from tests.support import put


def full_disk(*arguments, **options):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(
    ("owner", "name"), [(tempfile, "mkdtemp"), (shutil, "copyfileobj"), (Path, "write_bytes")]
)
def test_a_full_disk(owner, name, folder, monkeypatch):
    put("jogo/jogo.py", "input()")
    archive = shutil.make_archive("entrega", "zip", "jogo")
    monkeypatch.setattr(owner, name, full_disk)
    with pytest.raises(SetupError, match="No space left") as raised:
        shown(archive)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_a_host_that_cannot_start(folder, monkeypatch):
    monkeypatch.setattr(python, "_START_HOST", "raise SystemExit('sem memória')")
    with pytest.raises(SetupError, match="sem memória"):
        shown(put("jogo.py", "input()"))


@needs_jdk
def test_a_compiler_that_cannot_start(folder, real_javac, monkeypatch):
    monkeypatch.setattr(java_build, "_JVM_OPTIONS", ("-Xmx1k",))
    with pytest.raises(SetupError, match="heap"):
        shown(put("Main.java", java("")))


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap is for Linux")
@pytest.mark.parametrize(
    ("is_installed", "apparmor", "said"),
    [
        (False, "0", ["install bubblewrap"]),
        (True, "0", ["(bwrap: Permission denied)", "user namespaces"]),
        (True, "1", ["(bwrap: Permission denied)", "{ userns, }"]),
    ],
)
def test_why_programs_run_unconfined_is_said(is_installed, apparmor, said, folder, monkeypatch):
    if is_installed:
        put("bwrap", "#!/bin/sh\necho 'bwrap: Permission denied' >&2; exit 1").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setattr(bubblewrap, "_APPARMOR_SWITCH", put("switch", apparmor))
    monkeypatch.setattr(bubblewrap, "_trial", cache(bubblewrap._trial.__wrapped__))
    reason = str(bubblewrap.why_unconfined())
    assert [words for words in ["unconfined", *said] if words not in reason] == []
