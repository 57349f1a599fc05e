"""Reading a file's bytes, and decoding them as text in whichever encoding they were saved."""

import errno
from pathlib import Path

from labirinto.common.errors import FilePath, InputError
from labirinto.common.language import _
from labirinto.common.text import unix_lines

MEGABYTE = 1_000_000

_UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# Only one legacy code page is tried, because a short text is not enough to tell two apart.
# Windows-1252 is the one in which Excel saves.
_ENCODINGS = ("ascii", "utf-8-sig", *_UNICODE, "cp1252")


class NotTextError(InputError):
    """The file holds something other than text."""


def read_bytes(path: FilePath, max_megabytes: int) -> bytes:
    """Read a whole file. Raise `InputError` if it is unreadable or larger than the limit."""
    file, limit = Path(path), max_megabytes * MEGABYTE
    try:
        if file.is_dir():
            raise InputError(_("This is a folder. Name a file inside it."), file=path)
        size = file.stat().st_size
        if size <= limit:
            with file.open("rb") as stream:
                # A pipe reports a size of 0, so it is read up to the limit.
                data = stream.read((size or limit) + 1)
            if len(data) <= limit:
                return data
    except OSError as error:
        raise InputError(_why_unreadable(error, file), file=path) from error
    message = _("The file is larger than the limit of {limit} MB.")
    raise InputError(message.format(limit=max_megabytes), file=path)


def _why_unreadable(error: OSError, file: Path) -> str:
    if error.errno in (errno.ENOENT, errno.ENOTDIR):
        # Windows hides suffixes, so "meu.txt" is often "meu.txt.txt", or typed as "meu".
        names = (file.with_name(file.name + suffix) for suffix in (".txt", ".json", ".csv"))
        if meant := next((name for name in names if name.is_file()), None):
            return _("There is no such file. Did you mean {name}?").format(name=meant.name)
        return _("There is no such file or folder. Check the name, and the folder you are in.")
    if isinstance(error, PermissionError):
        return _(
            "The file cannot be opened. If Excel or another program has it open, close it there; "
            "otherwise check its permissions."
        )
    return _("The file cannot be read: {reason}.").format(reason=error.strerror)


def decode(data: bytes) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252 bytes into text with Unix line ends."""
    import chardet  # slow to load, and not needed to play the built-in mazes and bank

    guess = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    try:
        # chardet names no encoding for data that looks binary. That includes text that starts with
        # "BM", as a bitmap does, so UTF-8 is still tried.
        text = data.decode(guess["encoding"] or "utf-8")
    except UnicodeDecodeError:
        raise _not_text(data) from None
    if "\0" in text:
        raise _not_text(data)
    # Old Windows tools end a file with Ctrl-Z.
    text = unix_lines(text).lstrip("\ufeff").rstrip("\x1a")
    if not text or text.isspace():
        raise NotTextError(_("The file is empty. Was it saved?"))
    return text


def _not_text(data: bytes) -> NotTextError:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return NotTextError(
            _(
                "This is an Office document or a zip archive. "
                "Save it as CSV or plain text, or unpack it."
            )
        )
    return NotTextError(_("This is not a text file. Save it as plain text, in UTF-8."))
