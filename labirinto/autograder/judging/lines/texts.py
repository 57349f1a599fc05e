"""Where the words that a program prints are written, which need not be where they are printed."""

import re
from collections.abc import Iterator

from labirinto.autograder.evidence import SourceLine
from labirinto.autograder.judging import prompts
from labirinto.autograder.judging.lines.replay import Replay
from labirinto.autograder.message import Message
from labirinto.autograder.running.trace import Print, TurnTrace
from labirinto.autograder.running.transcript import Line

_SHORTEST_PIECE = 3  # characters; a shorter string would be found in any text
_SHORTEST_QUESTION = 15
_NOT_LITERAL = re.compile(r"\\.|\{[^}]*\}|%[-\d.,]*[a-z]")  # an escape, or a blank for a value


def printed_lines(replay: Replay, turn: TurnTrace) -> list[Print]:
    """Each line of the turn's output, with the line of source that wrote its words.

    A helper such as `slowly(text)` prints what its callers give it. So the source is the line
    that ran and whose strings make up most of the text. If none does, it is the line that printed.
    """
    ran = list(dict.fromkeys(turn.lines))
    found = []
    for printer, text in _output_lines(turn):
        writer = max([printer, *ran[::-1]], key=lambda line: _share(replay, line, text))
        has_own_words = _share(replay, printer, text) > 0
        found.append(Print(printer if has_own_words else writer, text))
    return found


def _output_lines(turn: TurnTrace) -> Iterator[Print]:
    """The output's lines that are not blank, each with the line that printed its last piece."""
    text, printer = "", None
    for piece in turn.prints:
        for part in piece.text.splitlines(keepends=True):
            text, printer = text + part, piece.line if part.strip() else printer
            if text.endswith("\n"):
                yield from [Print(printer, text.strip())] if printer else []
                text, printer = "", None
    if printer:
        yield Print(printer, text.strip())


def _share(replay: Replay, line: Line, text: str) -> int:
    """How many characters of the text are in the strings of that line."""
    pieces = {piece.strip() for each in replay.strings(line) for piece in _NOT_LITERAL.split(each)}
    return sum(len(piece) for piece in pieces if len(piece) >= _SHORTEST_PIECE and piece in text)


def last_words(replay: Replay) -> Iterator[SourceLine]:
    """The line that writes the last words of the failing turn, apart from a question."""
    said = printed_lines(replay, replay.turn)
    if replay.ending == "waiting":
        asking = {frame.line for frame in replay.turn.stack}
        said = [each for each in said if each.line not in asking]
        said = [each for each in said if not prompts.asks_to_play_again(each.text)]
    own = [each for each in said if each.line in replay.own_lines]
    for printed in dict.fromkeys([*own[-1:], *said[-1:]]):
        yield replay.named(printed.line, Message("This line prints it."))


def extra_question(replay: Replay) -> Iterator[SourceLine]:
    """The line that holds the text of a question which should not be asked."""
    *earlier, shown = replay.trace.transcript.outputs[: replay.index + 1]
    before = "\n".join(earlier)

    def new_text(line: Line) -> int:
        pieces = (piece.strip() for piece in re.split(r"""["'|;\t]""", replay.text(line)))
        new = (piece for piece in pieces if piece in shown and piece not in before)
        return max(map(len, new), default=0)

    line = max(replay.all_lines, key=new_text)
    if new_text(line) >= _SHORTEST_QUESTION:
        yield replay.named(line, Message("This question is one too many."))
