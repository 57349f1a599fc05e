"""Taking code out of online text, a .txt, a .docx or a file with no suffix."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from html.parser import HTMLParser
from pathlib import Path, PurePosixPath

from defusedxml import ElementTree

from labirinto.autograder.running.finding import archives
from labirinto.autograder.running.sources import SourceFile, read_sources
from labirinto.common.errors import InputError
from labirinto.common.folders import long_path, portable
from labirinto.common.reading import MEGABYTE, decode, read_bytes

_SUFFIXES = ("", ".txt", ".docx", ".html")
_MOST_OPENED = 30  # files
_MAX_MEGABYTES = 20  # a document may hold pictures
_MAX_TEXT = MEGABYTE

_TYPE = r"((public|final|abstract|sealed)\s+)*(class|interface|enum|record)\s+[\w$]+[^{};:\n]*\s*\{"
_JAVA_TYPE = re.compile(rf"^[ \t]*{_TYPE}", re.MULTILINE)
_JAVA_START = re.compile(rf"^[ \t]*((package|import)\s+[\w.* ]+;|/[*/]|@\w|{_TYPE})", re.MULTILINE)
_JAVA_HEADER = re.compile(r"^[ \t]*(?:package|import)\s+[\w.* ]+;", re.MULTILINE)
_PYTHON_LINE = re.compile(
    r"""(import|from) [\w.]+|(def|class|while|if|for|try|with)\b.*:|[#@]|\"{3}|'{3}"""
    r"|[\w.]+(, *\w+)*( *[-+]?=|[(\[])|\w+: *[\w\[\], ]+=|[)\]}]"
)
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def copy_out_code(folder: Path, names: Sequence[str]) -> dict[str, str]:
    """If no source file has a program, write one beside each document that holds code.

    Returns the name of each new file, with the name of the document that it came from.
    """
    folder, paths = long_path(folder), [PurePosixPath(name) for name in names]
    documents = [path for path in paths if path.suffix.lower() in _SUFFIXES][:_MOST_OPENED]
    found = [(path, one) for path in documents for one in sources_in(_text(folder / path), path)]
    if not found or any(one.has_main and one.words for one in read_sources(folder, paths)):
        return {}
    copied = {}
    for document, source in found:
        file = archives.unused_name(folder / source.path)
        file.write_bytes(source.text.encode(errors="replace"))
        copied[file.relative_to(folder).as_posix()] = str(document)
    return copied


def sources_in(text: str, document: PurePosixPath) -> list[SourceFile]:
    """The code in a text, without the student's words before and after it.

    Blank lines take the place of those words, so each line of code keeps its number.
    """
    if _JAVA_TYPE.search(text):
        unnamed = [SourceFile(document.with_name("Main.java"), code) for code in _java_files(text)]
        return [SourceFile(document.with_name(_java_file_name(one)), one.text) for one in unnamed]
    lines = text.split("\n")
    code = [n for n, line in enumerate(lines) if _PYTHON_LINE.match(line)]
    if not code or not re.search(r"\binput\s*\(", text):
        return []
    indented = [n for n, line in enumerate(lines) if line[:1].isspace() and line.strip()]
    name = re.sub(r"\W", "_", document.name.partition(".")[0])[:40] + ".py"
    program = "\n".join(lines[code[0] : max(code + indented) + 1])
    return [SourceFile(document.with_name(portable(name)), "\n" * code[0] + program + "\n")]


def _java_file_name(source: SourceFile) -> str:
    has_public_type = source.java_name != source.path.stem
    name = source.java_name if has_public_type else min(source.outer_types, default="Main")
    return portable(f"{name}.java")


def _java_files(text: str) -> list[str]:
    """Several files may have been pasted in a row. Each public type needs a file of its own."""
    files: list[str] = []
    for cut, end in _outer_pieces(text):
        if not (first := _JAVA_START.search(text[cut:end])):
            continue
        start = cut + first.start()
        code = text[start:end]
        if not files or _JAVA_HEADER.search(code):
            files.append("")
        elif all(re.search(r"^\s*public\s+(class|enum)", one, re.M) for one in (files[-1], code)):
            # The imports above the first class were meant for the following ones too.
            header_ends = [header.end() for header in _JAVA_HEADER.finditer(files[-1])]
            files.append(files[-1][: max(header_ends, default=0)])
        files[-1] += "\n" * (text.count("\n", 0, start) - files[-1].count("\n")) + code
    return [code + "\n" for code in files]


def _outer_pieces(text: str) -> Iterator[tuple[int, int]]:
    """Where each piece starts and ends, if the text is cut after each outermost closing brace."""
    depth = start = 0
    for brace in re.finditer(r"[{}]", SourceFile(PurePosixPath("a.java"), text).code):
        depth = max(0, depth + (1 if brace[0] == "{" else -1))
        if depth == 0:
            yield start, brace.end()
            start = brace.end()
    if depth:  # a brace is missing, as the compiler will tell
        yield start, len(text)


def _text(file: Path) -> str:
    """A document's text. One that cannot be read has none."""
    with suppress(InputError):
        if file.suffix.lower() == ".docx":
            return _as_typed(_docx_text(file)[:_MAX_TEXT])
        text = decode(read_bytes(file, 1))
        return _as_typed(_html_text(text)) if file.suffix.lower() == ".html" else text
    return ""


def _as_typed(text: str) -> str:
    """Undo what editors do to code. Curly quotes beside straight ones are part of a string."""
    straight = str.maketrans("“”‘’", "\"\"''")
    lines = text.replace("\xa0", " ").replace("\u200b", "").split("\n")
    return "\n".join(
        line if re.search("[\"']", line) else line.translate(straight) for line in lines
    )


def _docx_text(file: Path) -> str:
    with archives.opened(file) as members:
        for member in members:
            if str(member.name) == "word/document.xml" and member.size < _MAX_MEGABYTES * MEGABYTE:
                # Damage raises many kinds of error, in the ZIP and in the XML.
                with suppress(Exception), member.open() as stream:
                    return "".join(_word_pieces(stream.read()))
    return ""


def _word_pieces(xml: bytes) -> Iterator[str]:
    marks = {f"{_WORD}p": "\n", f"{_WORD}br": "\n", f"{_WORD}tab": "\t"}
    for _event, element in ElementTree.iterparse(io.BytesIO(xml)):
        if element.tag == f"{_WORD}t":
            yield element.text or ""
        elif element.get(f"{_WORD}pos") is None:  # with a position, it only sets a tab stop
            yield marks.get(element.tag, "")


class _HtmlText(HTMLParser):
    """The text of a page, with a line for each paragraph."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._is_verbatim = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._is_verbatim |= tag == "pre"
        if tag == "br":
            self.pieces.append("\n")
        elif tag in ("p", "div", "pre", "li"):
            self._end_line()

    def handle_endtag(self, tag: str) -> None:
        self._is_verbatim &= tag != "pre"
        if tag in ("p", "div", "pre", "li"):
            self._end_line()

    def handle_data(self, data: str) -> None:
        if text := data if self._is_verbatim else data.strip("\n"):
            self.pieces.append(text)

    def _end_line(self) -> None:
        if self.pieces and not self.pieces[-1].endswith("\n"):
            self.pieces.append("\n")


def _html_text(page: str) -> str:
    parser = _HtmlText()
    parser.feed(page)
    parser.close()
    return "".join(parser.pieces)
