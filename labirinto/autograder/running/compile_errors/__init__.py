"""Explaining a compiler's first error to a beginner. Later errors often only follow from it."""

import re
import sys
import traceback
from collections.abc import Sequence
from typing import NamedTuple

from labirinto.autograder.evidence import Evidence, SourceLine
from labirinto.autograder.message import Message
from labirinto.autograder.running.compile_errors.corrections import what_to_type
from labirinto.autograder.running.compile_errors.java_versions import newer_version_needed
from labirinto.autograder.running.errors import CompileError, MissingDependencyError, NotPlayedError
from labirinto.autograder.running.sources import SourceFile

_UNCLOSED_TEXT = Message("A text opens on this line, and its closing quote is missing.")
_FOREIGN_CHARACTER = Message(
    "This line has a character that is not allowed in code, such as a curly quote pasted from a "
    "document. Type the line again."
)
_LONE_ELSE = Message(
    "This `else` has no `if`. Look for a `;` right after the condition of the `if`, or for "
    "missing braces."
)
# The patterns match what `javac -XDrawDiagnostics` prints, which is the same in any language.
_JAVA = {
    r"expected: ';'": Message("A `;` is missing on this line, or something is there in its place."),
    r"expected2?: '(?P<token>[(){}\]:])'": Message("A `{token}` is missing on this line."),
    r"expected[34]: class|class.method.or.field.expected|statement.not.expected": Message(
        "This line is outside any class or method. Look for a `}}` too many above it."
    ),
    r"expected: .*identifier|illegal.start.of.type": Message(
        "A name is missing here, or this line is outside any method: look for a `}}` too many "
        "above it."
    ),
    r"premature.eof": Message("The file ends too soon: some `{{` was never closed with `}}`."),
    r"illegal.start.of.expr": Message(
        "Something is missing or left over on this line. If it starts a method, a `}}` is "
        "missing above it."
    ),
    r"unclosed.str.lit": _UNCLOSED_TEXT,
    r"unclosed.char.lit|empty.char.lit": Message(
        "Single quotes hold exactly one character. A longer text takes double quotes."
    ),
    r"illegal.char": _FOREIGN_CHARACTER,
    r"not.stmt": Message("This line does nothing. Look for a missing `=` or `()`."),
    r"else.without.if": _LONE_ELSE,
    r"orphaned": Message("This `case` is outside its `switch`. Count the braces above it."),
    r"duplicate.case.label": Message("This `switch` already has a `case` with the same value."),
    r"cant.resolve[.a-z]*: kindname.class, (?P<name>[\w$]+)": Message(
        "The class `{name}` is not known. Check its spelling and capitals, its `import`, and "
        "that its file was handed in."
    ),
    r"cant.resolve[.a-z]*: kindname.method, (?P<name>[\w$]+)": Message(
        "There is no method `{name}` here. Check its spelling and capitals."
    ),
    r"cant.resolve[.a-z]*: kindname.variable, (?P<name>[\w$]+)": Message(
        "The variable `{name}` is not known here. Check its spelling and capitals, and that it "
        "is declared above, in braces that are still open."
    ),
    r"doesnt.exist: (?P<name>\S+)": Message(
        "`{name}` is not known. Check its spelling and capitals."
    ),
    r"already.defined: kindname.\w+, (?P<name>[\w$]+)": Message(
        "`{name}` is declared twice. Remove one, or give it another name."
    ),
    r"var.might.not.have.been.initialized: (?P<name>[\w$]+)": Message(
        "`{name}` may have no value yet on this line. Give it one where it is declared."
    ),
    r"prob.found.req: \(\S+: (\w+\.)*(?P<got>[^ ,]+), (\w+\.)*(?P<wanted>[^ ,)]+)\)": Message(
        "This line has a value of type `{got}` where one of type `{wanted}` is needed."
    ),
    r"(incomparable.types:|operator.cant.be.applied.1: \S+) "
    r"(\w+\.)*(?P<one>[^ ,]+), (\w+\.)*(?P<other>\S+)": Message(
        "This line compares or combines a `{one}` with a `{other}`, which Java does not allow."
    ),
    r"cant.deref: (?P<name>\w+)": Message(
        "A `{name}` is no object, and has no methods. Compare it with `==`."
    ),
    r"cant.apply.symbols?: kindname.\w+, (?P<name>[\w$]+)": Message(
        "`{name}` is given the wrong number or types of arguments."
    ),
    r"non-static.cant.be.ref: kindname.\w+, (?P<name>[\w$]+)": Message(
        "`{name}` is not `static`, so a `static` method such as `main` cannot use it without an "
        "object."
    ),
    r"missing.ret.stmt": Message("The method that ends here can end without a `return`."),
    r"unreachable.stmt": Message(
        "This line can never run: it follows a `break`, a `return` or an endless loop."
    ),
    r"unreported.exception[.a-z]*: (\w+\.)*(?P<name>[\w$]+)": Message(
        "This line may throw `{name}`. Put it in a `try`, or add `throws` to the method."
    ),
    r"limit.code": Message("This method is too long for Java. Split it into several."),
}
# Python's syntax errors have no codes, but their messages are always in English.
_PYTHON = {
    r"expected ':'": Message("A `:` is missing at the end of this line."),
    r"expected an indented block": Message("This line must be indented, as it follows a `:`."),
    r"unexpected indent|unindent does not match|inconsistent use of tabs": Message(
        "This line's indentation does not line up with that of the lines above it."
    ),
    r"unterminated": _UNCLOSED_TEXT,
    r"'(?P<token>.)' was never closed": Message("A `{token}` on this line is never closed."),
    r"(unmatched|closing parenthesis) '(?P<token>.)'": Message(
        "The `{token}` on this line closes nothing that is open."
    ),
    r".*Maybe you meant '=='": Message("To compare, write `==`. A single `=` assigns."),
    r".*forgot a comma": Message("A comma or an operator is missing on this line."),
    r"invalid (non-printable )?character": _FOREIGN_CHARACTER,
    r"Missing parentheses in call to 'print'": Message("`print` needs parentheses."),
    r"'(?P<name>\w+)' (outside|not properly in)": Message(
        "This `{name}` is outside its loop or function. Check its indentation."
    ),
}


class JavacError(NamedTuple):
    """The first error of a compilation."""

    source: SourceFile
    line: int
    diagnostic: str  # such as `expected: ';'`
    printed: str  # all the errors, as javac words them


def java_error(error: JavacError, sources: Sequence[SourceFile], jdk: int) -> NotPlayedError:
    """The error to report for Java. An old JDK or a missing library is not the program's fault."""
    library = re.match(r"doesnt.exist: ((org|com|net|io)\.\w+|lombok|javafx)", error.diagnostic)
    if library and not sources[0].package.startswith(library[1]):
        return MissingDependencyError(error.printed)
    line = _source_line(error.source, error.line)
    if needed := newer_version_needed(error.diagnostic, sources, jdk):
        return _too_old(f"JDK {jdk}", f"Java {needed}", line, error.printed)
    advice = _advice(_JAVA, error.diagnostic)
    if correction := what_to_type(error.diagnostic, line.text):
        # For an unknown name, the general advice is a list of things to check. The exact correction
        # makes that list unnecessary.
        is_unknown = error.diagnostic.startswith("cant.resolve")
        advice = advice + correction if advice and not is_unknown else correction
    return CompileError(error.printed, advice, line)


def python_error(error: Exception, source: SourceFile) -> NotPlayedError:
    """The error to report for a Python program, given what `compile` raised."""
    printed = "".join(traceback.format_exception_only(error)).rstrip()
    printed = printed.replace(f"<{source.path.name}>", source.path.name)
    if not isinstance(error, SyntaxError):
        return CompileError(printed)
    line = _source_line(source, error.lineno or 1)
    # Python 3.12 allows quotes and `\` within the braces of an f-string.
    has_paired_braces = line.text.count("{") == line.text.count("}")
    if error.msg.startswith("f-string") and has_paired_braces and sys.version_info < (3, 12):
        return _too_old("Python 3.11", "Python 3.12", line, printed)
    return CompileError(printed, _advice(_PYTHON, error.msg), line)


def _advice(table: dict[str, Message], diagnostic: str) -> Message | None:
    for pattern, message in table.items():
        if found := re.match(pattern, diagnostic):
            return message.format(**found.groupdict())
    return None


def _source_line(source: SourceFile, number: int) -> SourceLine:
    lines = source.text.rstrip().split("\n")
    number = min(number, len(lines))
    return SourceLine(str(source.path), number, lines[number - 1])


def _too_old(tool: str, needed: str, line: SourceLine, printed: str) -> NotPlayedError:
    message = Message(
        "This computer's {tool} is too old to tell whether the program is right: {needed} may "
        "accept it. Install a newer one, and judge again."
    ).format(tool=tool, needed=needed)
    return NotPlayedError(Evidence(message, printed=printed, source=(line,)))
