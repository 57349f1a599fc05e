"""Changing a number in a Java program's compiled classes, without compiling it again.

A class file records only the line on which each statement starts, so the instructions that push
numbers must be matched to the literals in the source. Each instruction is paired with the first
equal, unpaired number in its statement. In `int[] a = {7, 9, 7};`, the pushes of 7, 9 and 7 get the
three literals, and the pushes of the array's length and indexes are ignored. A call such as
`sala7()` is paired with the 7 in its name.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from labirinto.autograder.running.java import bytecode
from labirinto.autograder.running.java.bytecode import MethodCode
from labirinto.autograder.running.java.classfile import ClassFile, Constant, JvmMember
from labirinto.autograder.running.java.loops import LAPS
from labirinto.autograder.running.literals import IN_TEXT, line_starts, source_literals
from labirinto.autograder.running.sources import SourceFile
from labirinto.autograder.running.trace import NumberLiteral

_NAMED_CONSTANT = re.compile(r"\bfinal\s+(?:static\s+)?(?:int|long|double)\s([^;{}()]*);")
_DECLARATOR = re.compile(r"([\w$]+)\s*=\s*(?=-?[\d_.]+[LlDd]?\s*[,;])")
_CASE_LABEL = re.compile(r"\bcase\b[^:;>]*")
_END_OF_STATEMENT = re.compile(r";|\)\s*\{|\Z")
_CALLS = (bytecode.INVOKE_VIRTUAL, bytecode.INVOKE_SPECIAL, bytecode.INVOKE_STATIC)
_NUMBERED_NAME = re.compile(r"[^$]*?([0-9]{1,9})")
_KINDS = {"String": "string", "Method": "name"}  # of a literal, by the type of what is pushed
_NEW_ARRAYS = (bytecode.NEW_ARRAY, bytecode.NEW_OBJECT_ARRAY)


class Push(NamedTuple):
    """An instruction that pushes a literal. `span` locates the number within a string or name."""

    file: str  # the class file
    method: JvmMember
    offset: int
    constant: Constant
    span: tuple[int, int] = (0, 0)


def pushes_of_literals(
    classes: Mapping[str, tuple[SourceFile, bytes]],
) -> dict[NumberLiteral, list[Push]]:
    """The instructions that push each literal. A `final` constant is pushed at each of its uses."""
    literals = {source: source_literals(source) for source, _data in classes.values()}
    named = dict(pair for source in literals for pair in _constants(source, literals[source]))
    texts = {source: _Text(source, literals[source], named) for source in literals}
    found = defaultdict(list)
    for file, (source, data) in classes.items():
        compiled = ClassFile(data)
        for method in compiled.code:
            paired: set[int] = set()
            for line, value, push in _pushes(file, MethodCode(compiled, method)):
                if literal := texts[source].pair(line, value, push.constant.type, paired):
                    found[literal].append(push)
    return dict(found)


def changed_class(data: bytes, pushes: Sequence[Push], value: int) -> bytes:
    """The class, in which these instructions push another value."""
    compiled = ClassFile(data)
    for method in {push.method for push in pushes}:
        code = MethodCode(compiled, method)
        own = [push for push in pushes if push.method == method]
        code.rewrite({}, {push.offset: _instruction(code, push, value) for push in own})
    return compiled.to_bytes()


def _instruction(code: MethodCode, push: Push, value: int) -> bytes:
    """The instruction that takes the place of the push."""
    constant = _changed(push, value)
    if constant.type != "Method":
        return code.push(constant)
    call = next(each for each in code.instructions if each.offset == push.offset)
    method = code.compiled.member_at(call.pool_index)._replace(name=str(constant.value))
    return bytecode.encode(call.opcode, code.compiled.add_method(method))


def _changed(push: Push, value: int) -> Constant:
    old, (start, end) = push.constant.value, push.span
    new = f"{old[:start]}{value}{old[end:]}" if isinstance(old, str) else value
    return Constant(push.constant.type, new)


def _constants(
    source: SourceFile, literals: Mapping[int, NumberLiteral]
) -> Iterator[tuple[str, NumberLiteral]]:
    for declaration in _NAMED_CONSTANT.finditer(source.code):
        for declarator in _DECLARATOR.finditer(source.code, *declaration.span()):
            if literal := literals.get(declarator.end()):
                yield declarator[1], literal


class _Text:
    """The numbers in one source file: its literals, and its uses of named constants."""

    def __init__(
        self,
        source: SourceFile,
        literals: dict[int, NumberLiteral],
        named: dict[str, NumberLiteral],
    ) -> None:
        self._code, self._starts = source.code, line_starts(source.code)
        words = re.finditer(r"[\w$]+", source.code)
        numbers = literals | {word.start(): named[word[0]] for word in words if word[0] in named}
        labels = {at for label in _CASE_LABEL.finditer(source.code) for at in range(*label.span())}
        self._numbers = numbers
        self._positions: dict[tuple[float, str], list[int]] = defaultdict(list)
        for position, literal in sorted(numbers.items()):
            if position not in labels:
                self._positions[literal.value, literal.kind].append(position)

    def pair(self, line: int, value: float, type_: str, paired: set[int]) -> NumberLiteral | None:
        """Find the first unpaired number with this value in the line's statements, and pair it."""
        start = self._starts[line - 1]
        last = start + len(self._code[start : self._starts[line]].rstrip().rstrip("{} ")) - 1
        end = next(_END_OF_STATEMENT.finditer(self._code, last)).start()
        positions = self._positions[value, _KINDS.get(type_, "code")]
        for position in positions[bisect_left(positions, start) : bisect_left(positions, end)]:
            if position not in paired:
                paired.add(position)
                return self._numbers[position]
        return None


def _pushes(file: str, code: MethodCode) -> Iterator[tuple[int, float, Push]]:
    """Each number that the method pushes, alone or in a string, with its line and value."""
    opcodes, line = [instruction.opcode for instruction in code.instructions], 1
    is_enum_setup = code.compiled.is_enum and code.method.name == "<clinit>"
    hooks = _arguments_of_laps(code)
    for index, instruction in enumerate(code.instructions):
        line = code.lines.get(instruction.offset, line)
        if instruction.opcode in _CALLS:
            name = code.compiled.member_at(instruction.pool_index).name
            if number := _NUMBERED_NAME.fullmatch(name):
                call = Push(file, code.method, instruction.offset, Constant("Method", name))
                yield line, int(number[1]), call._replace(span=number.span(1))
        if (constant := code.constant(instruction)) is None or index in hooks:
            continue
        push = Push(file, code.method, instruction.offset, constant)
        if isinstance(constant.value, str):
            for number in IN_TEXT.finditer(constant.value):
                yield line, int(number[0]), push._replace(span=number.span())
        elif not _is_from_compiler(opcodes, index, is_enum_setup=is_enum_setup):
            yield line, constant.value, push


def _arguments_of_laps(code: MethodCode) -> set[int]:
    """The indexes of the two pushes before each call that counts a loop's laps."""
    return {
        index - back
        for index, each in enumerate(code.instructions)
        if each.opcode == bytecode.INVOKE_VIRTUAL
        and code.compiled.member_at(each.pool_index).owner == LAPS
        for back in (1, 2)
    }


def _is_from_compiler(opcodes: list[int], index: int, *, is_enum_setup: bool) -> bool:
    """Whether javac added the number: an array initializer's length or index, or an ordinal."""
    match opcodes[max(0, index - 3) : index], opcodes[index + 1 : index + 3]:
        case _, [new, bytecode.DUP] if new in _NEW_ARRAYS:
            return True
        case [*_, previous, bytecode.DUP], _:
            return previous in _NEW_ARRAYS or previous in bytecode.ARRAY_STORES
        case [bytecode.NEW, bytecode.DUP, bytecode.LDC | bytecode.LDC_W], _:
            return is_enum_setup
    return False
