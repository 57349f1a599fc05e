"""Reading source files, and what can be learned about one without compiling it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path, PurePosixPath

from labirinto.common.errors import InputError
from labirinto.common.folders import long_path, original_name
from labirinto.common.reading import MEGABYTE, decode, read_bytes

_SOURCE_MEGABYTES = 2
_ALL_SOURCES = 10 * MEGABYTE
_MOST_SOURCES = 500
_LONGEST_CALL = 2000  # characters

_STRING = r""""(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?"""
_TEXT_BLOCK = r'"""(?:\\.|[^\\])*?(?:"""|\Z)'
_JAVA_NON_CODE = re.compile(rf"//[^\n]*|/\*.*?(?:\*/|\Z)|{_TEXT_BLOCK}|{_STRING}", re.DOTALL)
_PYTHON_NON_CODE = re.compile(rf"#[^\n]*|'''.*?(?:'''|\Z)|{_TEXT_BLOCK}|{_STRING}", re.DOTALL)

_TYPE = r"\b(?:class|interface|enum|record)\s+([\w$]+)"
_MAIN = re.compile(r"\bvoid\s+main\s*\(")
_READS_KEYS = re.compile(
    r"\b(System\s*\.\s*(in|console)|show(Input|Option|Confirm)Dialog|readln|input\s*\(|stdin)"
)


@dataclass(frozen=True, eq=False)
class SourceFile:
    """A Java or Python file, and where it lies in its project."""

    path: PurePosixPath
    text: str
    saved_at: float = 0  # in seconds since 1970

    @property
    def is_java(self) -> bool:
        return self.path.suffix.lower() == ".java"

    @cached_property
    def code(self) -> str:
        """The text with spaces in place of its comments and strings, so that positions are kept."""
        return self._non_code.sub(lambda found: re.sub(".", " ", found[0]), self.text)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def code_lines(self) -> list[str]:
        return self.code.split("\n")

    @cached_property
    def strings(self) -> list[str]:
        """The content of each string literal."""
        return [text.strip("\"'") for text in self._non_code.findall(self.text) if text[0] in "\"'"]

    @property
    def only_strings(self) -> str:
        """The text with everything blanked except its strings, which keep their position."""
        characters = list(re.sub(".", " ", self.text))
        for found in self._non_code.finditer(self.text):
            if found[0][0] in "\"'":
                characters[found.start() : found.end()] = found[0]
        return "".join(characters)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(re.findall(r"[\w$]+", self.code))

    @cached_property
    def package(self) -> str:
        declared = re.search(r"\bpackage\s+([\w.]+)", self.code)
        return declared[1] if declared else ""

    @cached_property
    def types(self) -> frozenset[str]:
        """The Java types that it declares."""
        return frozenset(re.findall(_TYPE, self.code))

    @cached_property
    def outer_types(self) -> frozenset[str]:
        """The types that are not nested in another, and that other files can therefore name."""
        return frozenset(re.findall(_TYPE, self._outermost))

    @cached_property
    def java_name(self) -> str:
        """The name that javac requires of the file, even if it was saved as `Jogo (1).java`."""
        public = re.search(rf"\bpublic\s+(?:(?:final|abstract|sealed)\s+)*{_TYPE}", self._outermost)
        if public and not self.is_compact:
            return public[1]
        return re.sub(r"^(?=\d)|\W", "_", self.path.stem)

    @property
    def class_name(self) -> str:
        """The full name of its Java class, such as `jogo.Main`."""
        return f"{self.package}.{self.java_name}".lstrip(".") if self.is_java else ""

    @cached_property
    def import_path(self) -> tuple[str, ...]:
        return tuple(map(original_name, (*self.path.parent.parts, self.path.stem)))

    @cached_property
    def imports(self) -> frozenset[str]:
        """The words of its Python imports."""
        lines = re.findall(r"\b(?:from|import) .*", self.code)
        return frozenset(re.findall(r"\w+", " ".join(lines)))

    @property
    def has_main(self) -> bool:
        """Whether the program can start in this file. Any Python file qualifies."""
        return not self.is_java or bool(_MAIN.search(self.code))

    @property
    def is_compact(self) -> bool:
        """Whether it is one of Java 25's compact source files, with `main` outside any class."""
        return bool(_MAIN.search(self._outermost)) and self.code.count("{") == self.code.count("}")

    @cached_property
    def reads_keys(self) -> bool:
        return bool(_READS_KEYS.search(self.code))

    def end_of_arguments(self, start: int, stops: str = ")") -> int:
        """The position of the next of the `stops` that is outside any inner brackets."""
        depth = 0
        for position, character in enumerate(self.code[start : start + _LONGEST_CALL], start):
            if depth == 0 and character in stops:
                return position
            depth += (character in "([{") - (character in ")]}")
        return min(len(self.code), start + _LONGEST_CALL)

    @cached_property
    def _outermost(self) -> str:
        """The code that is outside all braces."""
        depth, pieces = 0, []
        for piece in re.split(r"([{}])", self.code):
            depth += {"{": 1, "}": -1}.get(piece, 0)
            if depth == 0:
                pieces.append(piece)
        return " ".join(pieces)

    @property
    def _non_code(self) -> re.Pattern[str]:
        return _JAVA_NON_CODE if self.is_java else _PYTHON_NON_CODE


def is_source(name: PurePosixPath | Path) -> bool:
    return name.suffix.lower() in (".java", ".py")


def source_named(file: str, sources: Iterable[SourceFile]) -> SourceFile:
    return next(source for source in sources if str(source.path) == file)


def read_source(root: Path, name: PurePosixPath) -> SourceFile:
    """The source, in whichever encoding it was saved."""
    file = long_path(root / name)
    return SourceFile(name, decode(read_bytes(file, _SOURCE_MEGABYTES)), file.stat().st_mtime)


def read_sources(root: Path, names: list[PurePosixPath]) -> list[SourceFile]:
    """Read the sources among these files. One that cannot be read as text counts as empty."""
    sources, room = [], _ALL_SOURCES
    for name in islice(filter(is_source, names), _MOST_SOURCES):
        try:
            sources.append(read_source(root, name))
        except InputError:
            sources.append(SourceFile(name, ""))
        if (room := room - len(sources[-1].text)) < 0:
            break
    return sources
