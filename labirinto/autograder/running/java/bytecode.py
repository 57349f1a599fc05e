"""Reading a Java method's bytecode, and writing it back with extra instructions.

The opcodes are defined in chapter 6 of the JVM specification.
"""

import struct
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from labirinto.autograder.running.java.classfile import ClassFile, Constant, JvmMember, Reader

ICONST_0, BIPUSH, SIPUSH, LDC, LDC_W, LDC2_W = 0x03, 0x10, 0x11, 0x12, 0x13, 0x14
ILOAD, ISTORE, ISTORE_0, IASTORE, DUP, IINC = 0x15, 0x36, 0x3B, 0x4F, 0x59, 0x84
PUT_STATIC, PUT_FIELD, NEW, NEW_ARRAY, NEW_OBJECT_ARRAY = 0xB3, 0xB5, 0xBB, 0xBC, 0xBD
INVOKE_VIRTUAL, INVOKE_SPECIAL, INVOKE_STATIC = 0xB6, 0xB7, 0xB8
ARRAY_STORES, RETURNS = range(0x4F, 0x57), range(0xAC, 0xB2)

_GOTO, _GOTO_W, _TABLE_SWITCH, _LOOKUP_SWITCH, _WIDE = 0xA7, 0xC8, 0xAA, 0xAB, 0xC4
_IFS = (*range(0x99, 0xA7), 0xC6, 0xC7)  # in pairs of opposites, such as `ifeq` and `ifne`
_OPERAND_BYTES = {
    **dict.fromkeys([0x10, 0x12, *range(0x15, 0x1A), *range(0x36, 0x3B), 0xA9, 0xBC], 1),
    **dict.fromkeys([0x11, 0x13, 0x14, 0x84, *range(0x99, 0xA9), *range(0xB2, 0xB9)], 2),
    **dict.fromkeys([0xBB, 0xBD, 0xC0, 0xC1, 0xC6, 0xC7], 2),
    0xC5: 3,
    **dict.fromkeys([0xB9, 0xBA, 0xC8, 0xC9], 4),
}
_SHORT_CONSTANTS = {
    **{ICONST_0 + value: Constant("I", value) for value in range(-1, 6)},
    **{0x09: Constant("J", 0), 0x0A: Constant("J", 1)},
    **{0x0E: Constant("D", 0), 0x0F: Constant("D", 1)},
}
_HEADER_BYTES = 8  # the size of a Code attribute's header, before its instructions
# The extra stack and local slots that inserted instructions may use.
_EXTRA_STACK, EXTRA_SLOTS = 5, 3


class TooLargeError(Exception):
    """With the insertions, a method would pass Java's limit of 64 KB."""


class Instruction(NamedTuple):
    """One instruction, and its offset in the method."""

    offset: int
    opcode: int
    operands: bytes

    @property
    def pool_index(self) -> int:
        """The index in the class's constant pool that the instruction refers to."""
        return int.from_bytes(self.operands)

    @property
    def end(self) -> int:
        return self.offset + 1 + len(self.operands)

    @property
    def stored_slot(self) -> int | None:
        """The slot of the local variable that the instruction assigns, or None."""
        if self.opcode == _WIDE:
            return int.from_bytes(self.operands[1:3]) if self.operands[0] >= ISTORE else None
        if self.opcode == IINC or ISTORE <= self.opcode < ISTORE_0:
            return self.operands[0]
        return (self.opcode - ISTORE_0) % 4 if ISTORE_0 <= self.opcode < IASTORE else None

    def to_bytes(self) -> bytes:
        return bytes([self.opcode]) + self.operands


class Variable(NamedTuple):
    """A local variable, and the offsets at which it is in scope."""

    name: str
    descriptor: str
    slot: int
    scope: range


class MethodCode:
    """A method's instructions, with the lines and variables that `javac -g` records."""

    def __init__(self, compiled: ClassFile, method: JvmMember) -> None:
        self.compiled, self.method = compiled, method
        reader = Reader(compiled.code[method])
        self._stack, self.slots = reader.number(), reader.number()
        self.instructions = list(_instructions(reader.take(reader.number(4))))
        self._handlers = reader.rows(4)
        tables = compiled.read_attributes(reader)
        lines = Reader(tables.get("LineNumberTable", b"")).rows(2)
        # Each source line's number, by the offset at which its code starts.
        self.lines = {row[0]: row[1] for row in lines}
        self._variables = Reader(tables.get("LocalVariableTable", b"")).rows(5)
        self.variables = [
            Variable(compiled.text_at(name), compiled.text_at(kind), slot, range(at, at + length))
            for at, length, name, kind, slot in self._variables
        ]

    def loop_spans(self) -> list[range]:
        """The offsets of each loop, from the target of a backward jump to the last jump to it."""
        jumps = (each for each in self.instructions if each.opcode in (_GOTO, _GOTO_W, *_IFS))
        ends = {
            jump.offset + int.from_bytes(jump.operands, signed=True): jump.end for jump in jumps
        }
        return [range(start, end) for start, end in ends.items() if start < end]

    def constant(self, instruction: Instruction) -> Constant | None:
        """The number or string that the instruction pushes, if any."""
        if instruction.opcode in (BIPUSH, SIPUSH):
            return Constant("I", int.from_bytes(instruction.operands, signed=True))
        if instruction.opcode in (LDC, LDC_W, LDC2_W):
            return self.compiled.constant_at(instruction.pool_index)
        return _SHORT_CONSTANTS.get(instruction.opcode)

    def push(self, constant: Constant) -> bytes:
        opcode = LDC2_W if constant.type in ("J", "D") else LDC_W
        return encode(opcode, self.compiled.add_constant(constant))

    def overwrite(self, instruction: Instruction, replacement: bytes) -> None:
        """Replace an instruction with another of the same length, so that no offset changes."""
        code, start = self.compiled.code[self.method], _HEADER_BYTES + instruction.offset
        self.compiled.code[self.method] = (
            code[:start] + replacement + code[start + len(replacement) :]
        )

    def rewrite(
        self, before: Mapping[int, bytes], instead: Mapping[int, bytes], prologue: bytes = b""
    ) -> None:
        """Insert code before, or instead of, the instructions at the given offsets.

        `prologue` goes at the start of the method. The verifier's table (StackMapTable) is dropped,
        so the JVM must be told not to verify the class.
        """
        moved, size = {}, len(prologue)  # the new offset for each old one
        for instruction in self.instructions:
            moved[instruction.offset] = size
            size += len(before.get(instruction.offset, b""))
            size += len(instead.get(instruction.offset) or _relocated(instruction, size, {}))
        moved[self.instructions[-1].end] = size
        if size > 0xFFFF:
            raise TooLargeError
        code = bytearray(prologue)
        for instruction in self.instructions:
            code += before.get(instruction.offset, b"")
            code += instead.get(instruction.offset) or _relocated(instruction, len(code), moved)
        header = struct.pack(">HHI", self._stack + _EXTRA_STACK, self.slots + EXTRA_SLOTS, size)
        self.compiled.code[self.method] = header + code + self._tables(moved)

    def _tables(self, moved: Mapping[int, int]) -> bytes:
        """The exception handlers, the lines and the variables, at their new offsets."""
        handlers = [(moved[a], moved[b], moved[to], kind) for a, b, to, kind in self._handlers]
        starts = {**moved, 0: 0}  # a parameter is in scope during the prologue too
        attributes = {
            "LineNumberTable": _table([(moved[at], number) for at, number in self.lines.items()]),
            "LocalVariableTable": _table(
                [
                    (starts[at], moved[at + length] - starts[at], *rest)
                    for at, length, *rest in self._variables
                ]
            ),
        }
        pieces = [_table(handlers), len(attributes).to_bytes(2)]
        for name, table in attributes.items():
            pieces += struct.pack(">HI", self.compiled.add_text(name), len(table)), table
        return b"".join(pieces)


def encode(opcode: int, operand: int) -> bytes:
    """An instruction with an operand of two bytes."""
    return struct.pack(">BH", opcode, operand)


def access(opcode: int, descriptor: str, slot: int) -> bytes:
    """The `ILOAD` or `ISTORE` instruction for a local variable, in the variant for its type."""
    opcode += {"J": 1, "F": 2, "D": 3, "L": 4, "[": 4}.get(descriptor[0], 0)
    return bytes([opcode, slot]) if slot <= 0xFF else bytes([_WIDE]) + encode(opcode, slot)


def _instructions(code: bytes) -> Iterator[Instruction]:
    offset = 0
    while offset < len(code):
        opcode, size = code[offset], _OPERAND_BYTES.get(code[offset], 0)
        if opcode == _WIDE:
            size = 5 if code[offset + 1] == IINC else 3
        elif opcode in (_TABLE_SWITCH, _LOOKUP_SWITCH):
            padding = _padding(offset)
            first, second = struct.unpack_from(">ii", code, offset + 1 + padding + 4)
            words = 2 + 2 * first if opcode == _LOOKUP_SWITCH else 3 + second - first + 1
            size = padding + 4 * words
        yield Instruction(offset, opcode, code[offset + 1 : offset + 1 + size])
        offset += 1 + size


def _relocated(instruction: Instruction, offset: int, moved: Mapping[int, int]) -> bytes:
    """Encode an instruction for a new offset, adjusting where it jumps to.

    Jumps take their 32-bit form, because the rewritten method may be longer than 32 KB.
    """
    opcode, operands = instruction.opcode, instruction.operands

    def distance(old: int) -> int:
        return moved.get(instruction.offset + old, 0) - offset

    if opcode in (_GOTO, _GOTO_W):
        return struct.pack(">Bi", _GOTO_W, distance(int.from_bytes(operands, signed=True)))
    # An `if` has no 32-bit form, so the opposite test skips over a 32-bit `goto`.
    if opcode in _IFS:
        far = distance(int.from_bytes(operands, signed=True)) - 3
        return struct.pack(">BhBi", _IFS[_IFS.index(opcode) ^ 1], 8, _GOTO_W, far)
    if opcode in (_TABLE_SWITCH, _LOOKUP_SWITCH):
        words = [word for (word,) in struct.iter_unpack(">i", operands[len(operands) % 4 :])]
        for index in 0, *range(3, len(words), 2 if opcode == _LOOKUP_SWITCH else 1):
            words[index] = distance(words[index])
        return struct.pack(f">B{_padding(offset)}x{len(words)}i", opcode, *words)
    return instruction.to_bytes()


def _padding(offset: int) -> int:
    """The table of a switch starts at a multiple of four."""
    return -(offset + 1) % 4


def _table(rows: Sequence[Sequence[int]]) -> bytes:
    numbers = [len(rows), *(number for row in rows for number in row)]
    return struct.pack(f">{len(numbers)}H", *numbers)
