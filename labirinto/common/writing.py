"""Writing files atomically, and refusing to overwrite a file by accident."""

import errno
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from labirinto.common.errors import FilePath, InputError
from labirinto.common.folders import long_path
from labirinto.common.language import _

_ATTEMPTS, _SECONDS_BETWEEN = 10, 0.05


def ensure_writable(path: FilePath, *, force: bool, source: FilePath | None = None) -> None:
    """Raise `InputError` if this file must not or cannot be written. Call it before any work."""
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
    """Write the whole file. If that fails, the old file is left unchanged."""
    with replacing(path) as stream:
        stream.write(data)


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """Open a temporary file, and rename it over the target when the `with` block succeeds.

    If anything goes wrong, the old file is left unchanged.
    """
    # Replace the file that a link points to, and not the link.
    target = long_path(Path(os.path.realpath(path)))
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
        _when_free(lambda: temporary.replace(target), path)
    except OSError as error:
        raise InputError(_why_unwritable(error), file=path) from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def move(source: Path, target: Path) -> None:
    """Rename a file or a folder. If another program keeps it open, raise `InputError`."""
    long_path(target.parent).mkdir(parents=True, exist_ok=True)
    _when_free(lambda: long_path(source).rename(long_path(target)), source)


def remove(file: Path) -> None:
    """Delete a file. If another program keeps it open, raise `InputError`."""
    _when_free(lambda: long_path(file).unlink(missing_ok=True), file)


def _when_free(change: Callable[[], object], file: FilePath) -> None:
    """Make a change to a file, retrying for a moment while another program has it open.

    Windows cannot rename or delete an open file, and an antivirus often opens files briefly.
    """
    for _attempt in range(_ATTEMPTS):
        with suppress(PermissionError):
            change()
            return
        time.sleep(_SECONDS_BETWEEN)
    message = _("The file is open in another program, such as Excel. Close it and try again.")
    raise InputError(message, file=file)


def _why_unwritable(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return _("The disk is full. Nothing was changed; free some space and try again.")
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return _("The folder is read-only. Choose another folder.")
    if error.errno in (errno.ENOENT, errno.ENOTDIR):
        return _("Its folder does not exist. Create the folder first.")
    return _("The file cannot be written: {reason}.").format(reason=error.strerror)
