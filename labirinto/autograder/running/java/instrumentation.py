"""Rewriting a Java program so that the host handles its exits, sleeps, dialogs and randomness."""

import re
from collections.abc import Container
from contextlib import suppress

from labirinto.autograder.running.java.bytecode import (
    INVOKE_SPECIAL,
    INVOKE_STATIC,
    INVOKE_VIRTUAL,
    NEW,
    MethodCode,
    TooLargeError,
    encode,
)
from labirinto.autograder.running.java.classfile import ClassFile, JvmMember
from labirinto.autograder.running.sources import SourceFile

# For each of the JDK's classes, the host's class that has replacements for some of its methods.
_REPLACEMENTS = {
    "java/io/Console": "labirintohost/SystemCalls",
    "java/lang/IO": "labirintohost/SystemCalls",
    "java/lang/Runtime": "labirintohost/SystemCalls",
    "java/lang/System": "labirintohost/SystemCalls",
    "java/lang/Thread": "labirintohost/SystemCalls",
    "java/util/concurrent/TimeUnit": "labirintohost/SystemCalls",
    "java/lang/ProcessBuilder": "labirintohost/SystemCalls",
    "java/lang/Math": "labirintohost/Randomness",
    "java/util/Collections": "labirintohost/Randomness",
    "java/util/concurrent/ThreadLocalRandom": "labirintohost/Randomness",
    "java/awt/EventQueue": "labirintohost/Dialogs",
    "javax/swing/JOptionPane": "labirintohost/Dialogs",
    "javax/swing/SwingUtilities": "labirintohost/Dialogs",
}
_SUBCLASSES = {
    "java/util/Random": "labirintohost/Randomness$Seeded",
    "java/security/SecureRandom": "labirintohost/Randomness$Insecure",
}

_STRING, _CHARSET = "Ljava/lang/String;", "Ljava/nio/charset/Charset;"
# The JDK's methods whose last parameter, if it is a string that follows another, names an encoding.
_NAMES_AN_ENCODING = re.compile(
    r"java/(util/Scanner|io/\w+StreamReader|io/\w+StreamWriter|io/Print\w+|lang/String)\.<init>\(.+"
    rf"{_STRING}\)|java/lang/String\.getBytes\({_STRING}\)"
)

_CATCH = re.compile(r"\bcatch\s*\([^(){}]*?(?<![\w$])([\w$]+)\s*\)\s*\{")
_MAKES_PATH = re.compile(
    r"\bnew\s+(java\.io\.)?File\s*\(|(?<![\w$.])(java\.nio\.file\.)?(Paths\.get|Path\.of)\s*\("
)
_OPENS_FILE = re.compile(r"\bnew\s+(java\.io\.)?(FileReader|FileInputStream)\s*\((?!\s*\))")
_FIND = " labirintohost.DataFiles.find("


def with_hooks(source: SourceFile) -> str:
    """Add a call to the host in each `catch` and around each path, keeping all line numbers."""
    insertions: list[tuple[int, str]] = []
    for catch in _CATCH.finditer(source.code):
        suffix = "$" if catch[1] == "_" else ""  # Java 22's unnamed variable cannot be read
        hook = f"labirintohost.Game.caught({catch[1]}{suffix});"
        insertions += (catch.end(1), suffix), (catch.end(), hook)
    for call in _MAKES_PATH.finditer(source.code):
        insertions += (call.start(), _FIND), (source.end_of_arguments(call.end()), ")")
    for call in _OPENS_FILE.finditer(source.code):
        insertions += (call.end(), _FIND), (source.end_of_arguments(call.end(), ",)"), ")")
    characters = [*source.text, ""]
    for position, inserted in insertions:
        characters[position] = inserted + characters[position]
    return "".join(characters)


def redirect(compiled: ClassFile, declared: Container[JvmMember]) -> None:
    """Redirect each call to the host's replacement for it, if that is among `declared`."""
    for method in compiled.code:
        code = MethodCode(compiled, method)
        _redirect_constructors(code)
        for call in code.instructions:
            if call.opcode in (INVOKE_VIRTUAL, INVOKE_STATIC):
                called = compiled.member_at(call.pool_index)
                if (
                    called.name == "sleep"
                    and call.opcode == INVOKE_STATIC
                    and called not in declared
                ):
                    called = called._replace(owner="java/lang/Thread")  # called from a subclass
                if (replacement := _replacement(called, call.opcode)) in declared:
                    code.overwrite(call, encode(INVOKE_STATIC, compiled.add_method(replacement)))


def read_all_text_as_utf8(compiled: ClassFile) -> None:
    """Replace each encoding that the program names with UTF-8, in which it gets all its input."""
    for method in compiled.code:
        code, before = MethodCode(compiled, method), {}
        for call in code.instructions:
            is_call = call.opcode in (INVOKE_VIRTUAL, INVOKE_SPECIAL, INVOKE_STATIC)
            if is_call and (kind := _type_of_encoding(compiled.member_at(call.pool_index))):
                utf8 = JvmMember("labirintohost/DataFiles", "utf8", f"({kind}){kind}")
                before[call.offset] = encode(INVOKE_STATIC, compiled.add_method(utf8))
        if before:
            with suppress(TooLargeError):
                code.rewrite(before, {})


def _type_of_encoding(method: JvmMember) -> str | None:
    """The type of the method's last parameter, if that parameter is an encoding."""
    if f"{_CHARSET})" in method.descriptor:
        return _CHARSET
    is_named = _NAMES_AN_ENCODING.match(f"{method.owner}.{method.name}{method.descriptor}")
    return _STRING if is_named else None


def _redirect_constructors(code: MethodCode) -> None:
    """Make `new Random()` and the like create the host's subclass."""
    compiled = code.compiled
    # A constructor call with no pending `new` is a subclass's `super(...)`, and is left alone.
    creating = 0
    for each in code.instructions:
        if each.opcode == NEW and (subclass := _SUBCLASSES.get(compiled.class_at(each.pool_index))):
            code.overwrite(each, encode(NEW, compiled.add_class(subclass)))
            creating += 1
        elif each.opcode == INVOKE_SPECIAL and creating:
            called = compiled.member_at(each.pool_index)
            if subclass := _SUBCLASSES.get(called.owner):
                constructor = compiled.add_method(called._replace(owner=subclass))
                code.overwrite(each, encode(INVOKE_SPECIAL, constructor))
                creating -= 1


def _replacement(method: JvmMember, opcode: int) -> JvmMember:
    receiver = f"L{method.owner};" if opcode == INVOKE_VIRTUAL else ""
    owner = _REPLACEMENTS.get(method.owner, "")
    return JvmMember(owner, method.name, f"({receiver}{method.descriptor[1:]}")
