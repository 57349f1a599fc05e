"""Writing a file whole or not at all, and never over something that matters."""

import errno
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from labirinto.common.errors import FilePath, InputError
from labirinto.common.language import _

_RETRIES, _SECONDS_BETWEEN = 10, 0.05


def ensure_writable(path: FilePath, *, force: bool, source: FilePath | None = None) -> None:
    """Refuse, before any work is done, a target that a command must not or cannot write."""
    target = Path(path)
    if target.is_dir():
        raise InputError(_("This is a folder. Name a file inside it."), file=path)
    if not target.parent.is_dir():
        raise InputError(_("Its folder does not exist. Create the folder first."), file=path)
    if not target.exists():
        return
    if source is not None and Path(source).exists() and target.samefile(source):
        raise InputError(_("This is the input file. Choose another name."), file=path)
    if not force:
        message = _("The file already exists. Choose another name, or add --force to replace it.")
        raise InputError(message, file=path)


def write_bytes(path: FilePath, data: bytes) -> None:
    """Write the whole file, or leave the old one."""
    with replacing(path) as stream:
        stream.write(data)


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """Write beside the target, then rename: whatever goes wrong, the old file stays whole."""
    target = Path(os.path.realpath(path))  # through a link, not over it
    temporary = target.with_name(f".labirinto-{os.urandom(4).hex()}.tmp")
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError(_("The file is read-only. Choose another name."), file=path)
        with temporary.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(OSError):  # a new file, or a disk without permissions
            temporary.chmod(target.stat().st_mode)
        _rename(temporary, target, path)
    except OSError as error:
        raise InputError(_why_unwritable(error), file=path) from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def _rename(temporary: Path, target: Path, shown: FilePath) -> None:
    for _retry in range(_RETRIES):  # an antivirus holds a new file for a moment
        with suppress(PermissionError):
            temporary.replace(target)
            return
        time.sleep(_SECONDS_BETWEEN)
    try:
        temporary.replace(target)
    except PermissionError as error:
        # The folder has just taken a file, so the obstacle is a lock on the target.
        message = _("The file is open in another program, such as Excel. Close it and try again.")
        raise InputError(message, file=shown) from error


def _why_unwritable(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return _("The disk is full. Nothing was changed; free some space and try again.")
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return _("The folder is read-only. Choose another folder.")
    if error.errno in (errno.ENOENT, errno.ENOTDIR):
        return _("Its folder does not exist. Create the folder first.")
    return _("The file cannot be written: {reason}.").format(reason=error.strerror)
