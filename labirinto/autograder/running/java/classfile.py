"""Just enough of the class file format to change a method's code (JVM specification, ch. 4)."""

import struct
from dataclasses import dataclass
from typing import NamedTuple

_UTF8, _INTEGER, _LONG, _DOUBLE, _CLASS, _STRING, _METHOD, _NAME_AND_TYPE = 1, 3, 5, 6, 7, 8, 10, 12
_CONSTANT_BYTES = {7: 2, 8: 2, 16: 2, 19: 2, 20: 2, 15: 3, _LONG: 8, _DOUBLE: 8}  # others have 4
_NUMBER_FORMATS = {_INTEGER: ">i", _LONG: ">q", _DOUBLE: ">d"}
_NUMBER_TAGS = {"I": _INTEGER, "J": _LONG, "D": _DOUBLE}
_ENUM_FLAG = 0x4000


class JvmMember(NamedTuple):
    """A method or field as the JVM names it: `java/lang/System`, `exit`, `(I)V`."""

    owner: str
    name: str
    descriptor: str


class Constant(NamedTuple):
    """A value that bytecode can push. Its type is `I` (int), `J` (long), `D` or `String`."""

    type: str
    value: int | float | str


@dataclass
class Reader:
    """Reads big-endian numbers and byte strings from some data, in order."""

    data: bytes
    position: int = 0

    def take(self, size: int) -> bytes:
        self.position += size
        return self.data[self.position - size : self.position]

    def number(self, size: int = 2) -> int:
        return int.from_bytes(self.take(size))

    def rows(self, columns: int) -> list[tuple[int, ...]]:
        """Read a table of two-byte numbers, which starts with its number of rows."""
        return list(struct.iter_unpack(f">{columns}H", self.take(self.number() * columns * 2)))


class ClassFile:
    """A compiled class. Constants can be added, and `code` can be replaced, method by method."""

    def __init__(self, data: bytes) -> None:
        self.code: dict[JvmMember, bytes] = {}  # each method's Code attribute
        self._data = data
        # The position of each Code attribute in the data, including its length field.
        self._spans: dict[JvmMember, slice] = {}
        self._constants = [b""]  # they are numbered from 1
        self._added: dict[bytes, int] = {}
        reader = Reader(data, 8)
        self._read_constants(reader)
        self._pool_end = reader.position
        self.is_enum = bool(reader.number() & _ENUM_FLAG)
        self.name = self.class_at(reader.number())
        _superclass, _interfaces = reader.number(), reader.rows(1)
        self._read_members(reader)  # the fields
        self._read_members(reader)  # the methods
        self.source_file = self.text_at(Reader(self.read_attributes(reader)["SourceFile"]).number())

    def read_attributes(self, reader: Reader) -> dict[str, bytes]:
        """The content of each attribute in a list of them, by name."""
        count = range(reader.number())
        return {self.text_at(reader.number()): reader.take(reader.number(4)) for _each in count}

    def text_at(self, index: int) -> str:
        return self._constants[index][3:].decode(errors="surrogateescape")

    def class_at(self, index: int) -> str:
        return self.text_at(self._reference(index, 0))

    def member_at(self, index: int) -> JvmMember:
        signature = self._reference(index, 1)
        name, descriptor = (self.text_at(self._reference(signature, part)) for part in (0, 1))
        return JvmMember(self.class_at(self._reference(index, 0)), name, descriptor)

    def constant_at(self, index: int) -> Constant | None:
        tag, content = self._constants[index][0], self._constants[index][1:]
        if tag == _STRING:
            return Constant("String", self.text_at(self._reference(index, 0)))
        for name, number_tag in _NUMBER_TAGS.items():
            if tag == number_tag:
                return Constant(name, *struct.unpack(_NUMBER_FORMATS[tag], content))
        return None

    def add_text(self, text: str) -> int:
        encoded = text.encode(errors="surrogateescape")
        return self._add(struct.pack(">BH", _UTF8, len(encoded)) + encoded)

    def add_class(self, name: str) -> int:
        return self._add(struct.pack(">BH", _CLASS, self.add_text(name)))

    def add_method(self, method: JvmMember) -> int:
        name, descriptor = self.add_text(method.name), self.add_text(method.descriptor)
        signature = self._add(struct.pack(">BHH", _NAME_AND_TYPE, name, descriptor))
        return self._add(struct.pack(">BHH", _METHOD, self.add_class(method.owner), signature))

    def add_constant(self, constant: Constant) -> int:
        if isinstance(constant.value, str):
            return self._add(struct.pack(">BH", _STRING, self.add_text(constant.value)))
        tag = _NUMBER_TAGS[constant.type]
        return self._add(bytes([tag]) + struct.pack(_NUMBER_FORMATS[tag], constant.value))

    def to_bytes(self) -> bytes:
        pieces = [self._data[:8], struct.pack(">H", len(self._constants)), *self._constants]
        done = self._pool_end
        for method, span in self._spans.items():
            code = self.code[method]
            pieces += self._data[done : span.start], len(code).to_bytes(4), code
            done = span.stop
        return b"".join([*pieces, self._data[done:]])

    def _read_constants(self, reader: Reader) -> None:
        count = reader.number()
        while len(self._constants) < count:
            start, tag = reader.position, reader.number(1)
            reader.take(reader.number() if tag == _UTF8 else _CONSTANT_BYTES.get(tag, 4))
            self._append(self._data[start : reader.position])

    def _read_members(self, reader: Reader) -> None:
        for _member in range(reader.number()):
            _flags, name, descriptor = reader.number(), reader.number(), reader.number()
            member = JvmMember(self.name, self.text_at(name), self.text_at(descriptor))
            for _attribute in range(reader.number()):
                kind, start = self.text_at(reader.number()), reader.position
                content = reader.take(reader.number(4))
                if kind == "Code":
                    self.code[member], self._spans[member] = content, slice(start, reader.position)

    def _reference(self, index: int, part: int) -> int:
        return Reader(self._constants[index], 1 + 2 * part).number()

    def _append(self, constant: bytes) -> None:
        """Add an entry to the constant pool, in which a long or a double takes two slots."""
        self._constants += [constant, b""] if constant[0] in (_LONG, _DOUBLE) else [constant]

    def _add(self, constant: bytes) -> int:
        if constant not in self._added:
            self._added[constant] = len(self._constants)
            self._append(constant)
        return self._added[constant]
