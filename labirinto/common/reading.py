"""From a path to bytes, and from bytes to text, however the file was saved."""

import codecs
import errno
import re
from pathlib import Path

from labirinto.common.errors import FilePath, InputError
from labirinto.common.language import _
from labirinto.common.text import unix_lines

MEGABYTE = 1_000_000

# UTF-32 first: its little-endian mark starts as UTF-16's does.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Excel's "CSV (MS-DOS)" is in code page 850, whose accented letters are signs in Windows-1252:
# "não" would read "nÆo". Each pattern finds letters that make no sense in the other code.
_DOS_LETTERS = re.compile(rb"[A-Za-z][\x82\x83\x87\x88\xa1-\xa3\xc6]| \x82 |\x90[ A-Za-z]")
_WINDOWS_LETTERS = re.compile(rb"[\xe1-\xe3\xe7-\xfc]")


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
    """The text in UTF-8, UTF-16, UTF-32, Windows-1252 or MS-DOS bytes, with Unix line ends."""
    try:
        text = _decode_any(data)
    except UnicodeDecodeError:
        raise _not_text(data) from None
    if "\0" in text:
        raise _not_text(data)
    # Old Windows tools end a file with Ctrl-Z.
    text = unix_lines(text).lstrip("\ufeff").rstrip("\x1a")
    if not text or text.isspace():
        raise NotTextError(_("The file is empty. Was it saved?"))
    return text


def _decode_any(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    # Latin text in UTF-16 shows itself even without a mark: every other byte is zero.
    for zeros, encoding in ((data[1:64:2], "utf-16-le"), (data[:64:2], "utf-16-be")):
        if zeros.count(0) * 2 > len(zeros):
            return data.decode(encoding)
    try:
        return data.decode()
    except UnicodeDecodeError:
        return _decode_windows(data)


def _decode_windows(data: bytes) -> str:
    """Windows-1252, MS-DOS, or UTF-8 into which a few Windows-1252 characters were pasted."""
    text = data.decode(errors="surrogateescape")
    sound = data.decode(errors="ignore")
    accented = len(sound) - len(sound.encode("ascii", errors="ignore"))
    if accented < len(text) - len(sound):
        is_dos = len(_DOS_LETTERS.findall(data)) > len(_WINDOWS_LETTERS.findall(data))
        return data.removeprefix(codecs.BOM_UTF8).decode("cp850" if is_dos else "cp1252")
    return re.sub(
        r"[\udc80-\udcff]+",
        lambda stray: stray[0].encode(errors="surrogateescape").decode("cp1252"),
        text,
    )


def _not_text(data: bytes) -> NotTextError:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return NotTextError(
            _(
                "This is an Office document or a zip archive. "
                "Save it as CSV or plain text, or unpack it."
            )
        )
    return NotTextError(_("This is not a text file. Save it as plain text, in UTF-8."))
