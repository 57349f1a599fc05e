"""Listing the files in a folder, and making file names valid on Windows."""

import os
import re
import sys
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

IS_WINDOWS = sys.platform == "win32"

# Files and folders that tools leave in a project, and that nobody means to hand in.
CLUTTER = frozenset(
    {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git", ".gradle", ".metadata"}
    | {"__pycache__", "node_modules", "venv", ".venv", "site-packages"}
)
# Python marks a virtual environment with this file, whatever the folder is called.
ENVIRONMENT_MARK = "pyvenv.cfg"
# Only these parts of a virtual environment are skipped, and not its whole folder, because a student
# may keep the program in that folder too.
ENVIRONMENT_PARTS = frozenset(
    {ENVIRONMENT_MARK, "bin", "include", "lib", "lib64", "share", "Include", "Lib", "Scripts"}
)

_MAX_NAME = 200  # bytes
# Windows reserves these names for devices, even with a suffix after them.
_DEVICE = r"(con|prn|aux|nul|com\d|lpt\d|conin\$|conout\$) *(\.|$)"
_NOT_ON_WINDOWS = re.compile(
    rf'[\x00-\x1f<>:"/\\|?*\ud800-\udfff]|[ .]$|^(?={_DEVICE})', re.IGNORECASE
)
_LONG, _LONG_ON_NETWORK = "\\\\?\\", "\\\\?\\UNC\\"


def walk(root: Path, *, hidden: bool = False, ignored: Collection[Path] = ()) -> Iterator[Path]:
    """Yield each file, link and empty subfolder, breadth first. Links are not followed."""
    folders = deque([root])
    while folders:
        folder, names = folders.popleft(), set()
        with suppress(OSError):
            names = set(os.listdir(folder)) - CLUTTER  # noqa: PTH208
        if ENVIRONMENT_MARK in names:
            names -= ENVIRONMENT_PARTS
        shown = (name for name in sorted(names) if hidden or not name.startswith((".", "~$")))
        paths = [folder / name for name in shown if folder / name not in ignored]
        if not paths and folder != root:
            yield folder
        for path in paths:
            if path.is_dir() and not path.is_symlink():
                folders.append(path)
            else:
                yield path


def portable(name: str) -> str:
    """The name of a file or folder, changed if it would be invalid on Windows.

    >>> portable("Que jogo?.java"), portable("aux.py")
    ('Que jogo_.java', '_aux.py')
    """
    if len(name.encode(errors="replace")) > _MAX_NAME:
        name = f"{name[:30]}~{name[-15:]}"
    return _NOT_ON_WINDOWS.sub("_", name) or "_"


def original_name(name: str) -> str:
    """The name without the "_" that `portable` puts before the name of a device.

    >>> original_name("_aux.py"), original_name("_jogo.py")
    ('aux.py', '_jogo.py')
    """
    return name[1:] if name.startswith("_") and is_device(name[1:]) else name


def is_device(name: str) -> bool:
    """Whether Windows reserves this name for a device, so that no file can have it."""
    return bool(re.match(_DEVICE, name, re.IGNORECASE))


def long_path(path: Path) -> Path:
    """The same path, in the form under which Windows allows more than 260 characters."""
    if not IS_WINDOWS:
        return path
    full = plain_path(os.path.abspath(path))  # noqa: PTH100 - `resolve` would follow links
    is_on_network = full.startswith("\\\\")
    return Path(_LONG_ON_NETWORK + full[2:] if is_on_network else _LONG + full)


def plain_path(path: str | os.PathLike[str]) -> str:
    """The path as people write it, without the prefix that `long_path` adds."""
    text = os.fspath(path).replace(_LONG_ON_NETWORK, "\\\\", 1)
    return text.removeprefix(_LONG)
