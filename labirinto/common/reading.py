"""From a path to bytes, and from bytes to text, however the file was saved."""

import errno
from pathlib import Path

from labirinto.common.errors import FilePath, InputError
from labirinto.common.language import _
from labirinto.common.text import unix_lines

MEGABYTE = 1_000_000

_UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# Only one code page is allowed, since a short text cannot tell two apart. Excel saves in this one.
_ENCODINGS = ("ascii", "utf-8-sig", *_UNICODE, "cp1252")


class NotTextError(InputError):
    """The file holds something other than text."""


def read_bytes(path: FilePath, max_megabytes: int) -> bytes:
    """The content of a file of at most that size."""
    file, limit = Path(path), max_megabytes * MEGABYTE
    try:
        if file.is_dir():
            raise InputError(_("This is a folder. Name a file inside it."), file=path)
        size = file.stat().st_size
        if size <= limit:
            with file.open("rb") as stream:
                # A pipe has no size to ask for.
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
    """The text in UTF-8, UTF-16, UTF-32 or Windows-1252 bytes, with Unix line ends."""
    import chardet  # slow to load, and a game that ships with the package never needs it

    guess = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    try:
        # No encoding is named for what looks binary, as does text that starts with "BM".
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
