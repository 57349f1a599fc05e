"""Adding calls to a compiled class, so that `Laps.java` can count its loops' laps (iterations)."""

from collections.abc import Sequence
from contextlib import suppress

from labirinto.autograder.running.java import bytecode
from labirinto.autograder.running.java.bytecode import MethodCode, access, encode
from labirinto.autograder.running.java.classfile import ClassFile, Constant, JvmMember
from labirinto.autograder.running.outline import Block

LAPS = "labirintohost/Laps"


def count_laps(compiled: ClassFile, loops: Sequence[Block], first_line: int) -> None:
    """Make each loop report its laps. `first_line` is added to lines, to tell the files apart."""
    for method in compiled.code:
        code = MethodCode(compiled, method)
        if calls := _calls(code, loops, first_line):
            start = compiled.add_method(JvmMember(LAPS, "start", f"()L{LAPS};"))
            keep = access(bytecode.ISTORE, f"L{LAPS};", code.slots)
            with suppress(bytecode.TooLargeError):  # then only the watchdog can stop its loops
                code.rewrite(calls, {}, encode(bytecode.INVOKE_STATIC, start) + keep)


def _calls(code: MethodCode, loops: Sequence[Block], first_line: int) -> dict[int, bytes]:
    """For the offset at which each loop starts, a call such as `laps.lap(offset, line)`."""
    spans, calls = code.loop_spans(), {}
    for span in spans:
        if not (written := _written_as(code, span, loops)):
            continue  # the compiler made this loop
        name = "idleLap" if all(loop.is_idle for loop in written) else "lap"
        if all(loop.has_counter for loop in written):
            if not any(other.start in span for other in spans if other != span):
                # This may be a pause of a billion laps, and counting them would slow it down.
                continue
            name = "countedLap"
        hook = code.compiled.add_method(JvmMember(LAPS, name, "(II)V"))
        numbers = span.start, first_line + written[0].first
        calls[span.start] = (
            access(bytecode.ILOAD, f"L{LAPS};", code.slots)
            + b"".join(code.push(Constant("I", number)) for number in numbers)
            + encode(bytecode.INVOKE_VIRTUAL, hook)
        )
    return calls


def _written_as(code: MethodCode, span: range, loops: Sequence[Block]) -> list[Block]:
    """The shortest source loops that contain these instructions' lines. A line may have several."""
    opening = max((offset for offset in code.lines if offset <= span.start), default=0)
    lines = [line for offset, line in code.lines.items() if opening <= offset < span.stop]
    low, high = min(lines, default=0), max(lines, default=0)
    around = [loop for loop in loops if low in loop and high in loop]
    shortest = min((loop.last - loop.first for loop in around), default=0)
    return [loop for loop in around if loop.last - loop.first == shortest]
