"""Deciding whether code that an old JDK rejects may be valid in a newer Java."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from labirinto.autograder.running.sources import SourceFile

_ADDITIONS = Path(__file__).with_name("java_additions.txt")
_TEXT_BLOCKS, _COMPACT_FILES = 15, 25
# Syntax that an older javac reports as a typo, by the Java version that introduced it.
_NEW_SYNTAX = {
    9: r"\btry\s*\(\s*[\w$.]+\s*[;)]|<>\s*\([^()]*\)\s*\{|\binterface\b[^}]*\bprivate\b",
    10: r"\bvar\s+[\w$]+\s*[=:]",
    11: r"\(\s*var\s+[\w$]+\s*[,)]",
    14: r"\b(case\b[^:;]*|default\s*)->|\bcase\b[^:;]*,[^:;]*:|([=(,+>]|\breturn)\s*switch\s*\(",
    16: r"\brecord\s+[\w$]+\s*[(<]|\binstanceof\s+[\w$.<>]+\s+[\w$]",
    17: r"\bsealed\s+(abstract\s+)?(class|interface)\b",
    21: r"\bcase\s+(null\b|[A-Z][\w$.]*(\s+[a-z]|\())|\binstanceof\s+[\w$.]+\s*\(",
    22: r"[\w(,]\s*\b_\s*([):=,]|->)",
    25: r"\bimport\s+module\s",
}
# The codes of javac's errors for rules that a later version of Java dropped.
_DROPPED_RULES = {
    16: r"local.enum|intf.not.allowed.here|icls.cant.have.static|enums.must.be.static"
    r"|static.declaration.not.allowed|instanceof.reifiable|illegal.generic.type.for.instof",
    21: r"enum.label.must.be.unqualified|instanceof.pattern.no.subtype|selector.type.not.allowed",
    25: r"call.must.be.first|preview.feature|is.preview",
}
_NOT_FOUND = re.compile(r"cant\.(?:resolve|apply)[.a-z]*: kindname\.\w+, ([\w$]+)")


def newer_version_needed(diagnostic: str, sources: Sequence[SourceFile], jdk: int) -> int | None:
    """A version of Java, later than the JDK's, that may accept what javac refused.

    >>> newer_version_needed("cant.resolve: kindname.method, of, java.util.Locale", [], 17)
    19
    """
    versions = [version for version, code in _DROPPED_RULES.items() if re.match(code, diagnostic)]
    versions += _versions_that_added(diagnostic)
    versions += (version for source in sources for version in _versions_of_syntax(source))
    return max((version for version in versions if version > jdk), default=None)


def _versions_of_syntax(source: SourceFile) -> Iterator[int]:
    yield from (version for version, new in _NEW_SYNTAX.items() if re.search(new, source.code))
    if '"""\n' in source.only_strings or re.search(r"(?<!\\)\\s", source.only_strings):
        yield _TEXT_BLOCKS  # the escape `\s` came with them
    if source.is_compact:
        yield _COMPACT_FILES


def _versions_that_added(diagnostic: str) -> Iterator[int]:
    """The versions in which the JDK's library gained the class or member that was not found."""
    if not (missing := _NOT_FOUND.search(diagnostic)):
        return
    named = set(re.findall(r"[\w$.]+", diagnostic))
    for line in _ADDITIONS.read_text(encoding="ascii").splitlines():
        if line.startswith("#"):
            continue
        version, owner, *members = line.split()
        if not members:  # a new class is a member of its package, or of the class around it
            owner, *members = owner.rsplit(".", 1)
        is_package = owner.islower()
        if missing[1] in members and (is_package or owner in named):
            yield int(version)
