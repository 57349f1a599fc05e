"""Confining a program with bubblewrap, where that works."""

import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from labirinto.autograder.message import Message

INSIDE = Path("/sandbox")  # where a confined program finds its workdir

_SYSTEM = ("/usr", "/bin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache")
_ISOLATION = ("--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL")
_DISK = ("--size", str(64_000_000))
# Ubuntu 24.04 turns this on, and then only a program with a profile may make namespaces. Its own
# profile for bubblewrap is not installed by default, because it broke Flatpak applications.
_APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_ALLOW_IN_APPARMOR = (
    "echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }' | "
    "sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap"
)


def can_confine() -> bool:
    """Whether programs can be run here without access to the network or to the user's files."""
    return _bubblewrap() is not None


def confined(
    command: Sequence[str], workdir: Path, runtime: Iterable[Path], *, writable: bool
) -> list[str]:
    """Wrap the command so that it sees only the system, its runtime, the workdir and `/tmp`."""
    bubblewrap = _bubblewrap()
    assert bubblewrap is not None
    return [
        *bubblewrap,
        *_read_only(map(str, runtime)),
        *("--bind" if writable else "--ro-bind", str(workdir), str(INSIDE)),
        *("--chdir", str(INSIDE), "--remount-ro", "/dev", "--remount-ro", "/"),
        *command,
    ]


def why_unconfined() -> Message | None:
    """A warning that programs run unconfined here, with advice. None if they are confined."""
    if can_confine():
        return None
    warning = Message("Programs run unconfined here: they can read whatever you can.")
    if sys.platform != "linux":
        return warning
    if not isinstance(refusal := _trial(), str):
        return warning + Message("To confine them, install bubblewrap: sudo apt install bubblewrap")
    reason = Message("bubblewrap is installed, but the system refuses it ({refusal}).")
    advice = Message("It needs user namespaces, which a container or an administrator may forbid.")
    if _APPARMOR_SWITCH.is_file() and _APPARMOR_SWITCH.read_text().strip() == "1":
        advice = Message("AppArmor forbids it. To allow it, run: {commands}")
    return warning + reason.format(refusal=refusal) + advice.format(commands=_ALLOW_IN_APPARMOR)


def _bubblewrap() -> list[str] | None:
    return start if isinstance(start := _trial(), list) else None


@cache
def _trial() -> list[str] | str | None:
    """Try bubblewrap once. Return its command line, its error message, or None if it is absent."""
    program = shutil.which("bwrap") if sys.platform == "linux" else None
    if program is None:
        return None
    for disk in _DISK, ():  # before version 0.7 there is no `--size`
        start = [program, *_ISOLATION, *_read_only(_SYSTEM), "--proc", "/proc", "--dev", "/dev"]
        start += [*disk, "--tmpfs", "/tmp"]
        tried = subprocess.run([*start, "/bin/sh", "-c", ":"], capture_output=True)
        if tried.returncode == 0:
            return start
    return tried.stderr.decode(errors="replace").strip()


def _read_only(paths: Iterable[str]) -> list[str]:
    return [word for path in paths for word in ("--ro-bind-try", path, path)]
