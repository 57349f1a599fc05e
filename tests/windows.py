"""A stand-in for the limits of Windows' files. On Windows itself, the real limits are met."""

import errno
import io
import os
import re
import sys
from contextlib import contextmanager
from functools import wraps

from labirinto.common import folders

# POSIX takes "/../tmp" for "/tmp", so this can play the part of Windows' prefix "\\?\".
LONG = "/.."
DEVICE = re.compile(r"/(con|prn|aux|nul|com\d|lpt\d)(\.|/|$)", re.IGNORECASE)
READERS = "open", "stat", "lstat", "listdir", "scandir", "mkdir", "chmod"
CHANGERS = "rename", "replace", "unlink", "rmdir"


class Windows:
    """Refuses long paths and the names of devices, and keeps open files from being changed."""

    def __init__(self, monkeypatch):
        self._held = set()
        if sys.platform == "win32":
            return
        monkeypatch.setattr(folders, "IS_WINDOWS", True)
        monkeypatch.setattr(folders, "_LONG", LONG)
        monkeypatch.setattr(io, "open", self._limited(io.open))
        for name in *READERS, *CHANGERS:
            monkeypatch.setattr(os, name, self._limited(getattr(os, name)))

    @contextmanager
    def holding(self, file):
        """Keep the file open, as Excel, a PDF viewer or an antivirus does."""
        with open(file, "rb"):  # noqa: PTH123
            self._held.add(_plain(file))
            try:
                yield
            finally:
                self._held.clear()

    def _limited(self, function):
        @wraps(function)
        def limited(*arguments, **options):
            count = 2 if function.__name__ in ("rename", "replace") else 1
            for path in arguments[:count]:
                if isinstance(path, str | os.PathLike) and options.get("dir_fd") is None:
                    self._check(os.fspath(path), is_changed=function.__name__ in CHANGERS)
            return function(*arguments, **options)

        return limited

    def _check(self, path, is_changed):
        full = _plain(path)
        if (len(full) >= 260 and not path.startswith(LONG)) or DEVICE.search(full):
            raise FileNotFoundError(errno.ENOENT, "The system cannot find the path", path)
        if is_changed and any(f"{held}/".startswith(f"{full}/") for held in self._held):
            raise PermissionError(errno.EACCES, "The file is used by another process", path)


def _plain(path):
    return os.path.abspath(path)  # noqa: PTH100
