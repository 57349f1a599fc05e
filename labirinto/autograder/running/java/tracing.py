"""Adding calls to a compiled class that report its lines and assignments to the tracer.

`javac` runs only once. The traced classes are made from the plain ones, when they are first needed.
"""

from labirinto.autograder.running.java import bytecode
from labirinto.autograder.running.java.bytecode import (
    Instruction,
    MethodCode,
    Variable,
    access,
    encode,
)
from labirinto.autograder.running.java.classfile import ClassFile, Constant, JvmMember

_FRAME, _TRACER = "labirintohost/Frame", "labirintohost/Tracer"
_OBJECT, _STRING, _CLASS = "Ljava/lang/Object;", "Ljava/lang/String;", "Ljava/lang/Class;"
_ENTER = JvmMember(_FRAME, "enter", f"({_CLASS}{_STRING}I)L{_FRAME};")
_LINE = JvmMember(_FRAME, "line", "(II)V")
_STORED = JvmMember(_FRAME, "stored", f"({_OBJECT}I{_STRING})V")
_LEAVE = JvmMember(_FRAME, "leave", "()V")
_WROTE_STATIC = JvmMember(_TRACER, "wroteStatic", f"({_CLASS}{_STRING})V")
_WROTE_FIELD = JvmMember(_TRACER, "wroteField", f"({_OBJECT}{_STRING})V")
_STORE_ITEM = JvmMember(_TRACER, "storeItem", "([III)V")
_BOXES = {
    **{"I": "Integer", "J": "Long", "S": "Short", "B": "Byte"},
    **{"F": "Float", "D": "Double", "C": "Character", "Z": "Boolean"},
}


def traced(data: bytes, file_index: int) -> bytes:
    """The class with the tracer's calls added. Raises `TooLargeError` if a method gets too long."""
    compiled = ClassFile(data)
    for method in compiled.code:
        _TracedMethod(compiled, method).add_calls(file_index)
    return compiled.to_bytes()


class _TracedMethod(MethodCode):
    """A method that keeps its `Frame` in a new local variable, and reports to it."""

    def add_calls(self, file_index: int) -> None:
        instead = {each.offset: self._field_write(each) for each in self.instructions}
        # Java 8 generates these methods to access another class's private fields.
        if self.method.name.startswith("access$"):
            self.rewrite({}, instead)
            return
        before = {offset: self._line(offset, number) for offset, number in self.lines.items()}
        for each in self.instructions:
            if each.opcode in bytecode.RETURNS:
                instead[each.offset] = self._frame() + self._call(_LEAVE) + each.to_bytes()
            elif variable := self._assigned_by(each):
                instead[each.offset] = each.to_bytes() + self._stored(variable)
        self.rewrite(before, instead, self._prologue(file_index))

    def _prologue(self, file_index: int) -> bytes:
        """Bytecode for `frame = Frame.enter(Jogo.class, "main", 0)`, and to report parameters."""
        pieces = [
            self._class(self.compiled.name),
            self._text(self.method.name),
            self._int(file_index),
        ]
        pieces += self._call(_ENTER), access(bytecode.ISTORE, _OBJECT, self.slots)
        pieces += (self._stored(variable) for variable in self.variables if 0 in variable.scope)
        return b"".join(pieces)

    def _line(self, offset: int, number: int) -> bytes:
        """The call `frame.line(number, slots)`, where `slots` counts the slots that are in use."""
        slots = max((each.slot + 1 for each in self.variables if offset in each.scope), default=0)
        return self._frame() + self._int(number) + self._int(slots) + self._call(_LINE)

    def _assigned_by(self, instruction: Instruction) -> Variable | None:
        """The variable that the instruction assigns. Its scope may start or end right there."""
        slot = instruction.stored_slot
        for variable in self.variables if slot is not None else ():
            scope = variable.scope
            if variable.slot == slot and scope.start <= instruction.end <= scope.stop:
                return variable
        return None

    def _stored(self, variable: Variable) -> bytes:
        """Bytecode for a call such as `frame.stored(pos, 3, "pos")`."""
        value = access(bytecode.ILOAD, variable.descriptor, variable.slot)
        if box := _BOXES.get(variable.descriptor):
            signature = f"({variable.descriptor})Ljava/lang/{box};"
            value += self._call(JvmMember(f"java/lang/{box}", "valueOf", signature))
        where = self._int(variable.slot) + self._text(variable.name)
        return self._frame() + value + where + self._call(_STORED)

    def _field_write(self, instruction: Instruction) -> bytes:
        """Bytecode that replaces a write to a field or an int array, and reports it.

        It is empty for any other instruction.
        """
        if instruction.opcode == bytecode.IASTORE:
            return self._call(_STORE_ITEM)
        if instruction.opcode not in (bytecode.PUT_STATIC, bytecode.PUT_FIELD):
            return b""
        field = self.compiled.member_at(instruction.pool_index)
        write, name = instruction.to_bytes(), self._text(field.name)
        if instruction.opcode == bytecode.PUT_STATIC:
            return write + self._class(field.owner) + name + self._call(_WROTE_STATIC)
        # The object lies under the value on the stack, so the value is put aside to copy it.
        put_aside = access(bytecode.ISTORE, field.descriptor, self.slots + 1)
        take_back = access(bytecode.ILOAD, field.descriptor, self.slots + 1)
        return (
            put_aside + bytes([bytecode.DUP]) + take_back + write + name + self._call(_WROTE_FIELD)
        )

    def _frame(self) -> bytes:
        return access(bytecode.ILOAD, _OBJECT, self.slots)

    def _call(self, method: JvmMember) -> bytes:
        is_virtual = method in (_LINE, _STORED, _LEAVE)
        opcode = bytecode.INVOKE_VIRTUAL if is_virtual else bytecode.INVOKE_STATIC
        return encode(opcode, self.compiled.add_method(method))

    def _class(self, name: str) -> bytes:
        return encode(bytecode.LDC_W, self.compiled.add_class(name))

    def _text(self, text: str) -> bytes:
        return self.push(Constant("String", text))

    def _int(self, number: int) -> bytes:
        return (
            bytes([bytecode.BIPUSH, number]) if number < 128 else self.push(Constant("I", number))
        )
