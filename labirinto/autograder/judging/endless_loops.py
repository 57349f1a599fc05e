"""Telling a beginner which loop never ends, and why."""

import re
from collections.abc import Iterator, Sequence

from labirinto.autograder.evidence import Evidence, SourceLine
from labirinto.autograder.message import Message
from labirinto.autograder.running.outline import CALL, Block, loops_in
from labirinto.autograder.running.sources import SourceFile, source_named
from labirinto.autograder.running.transcript import Line, Transcript

_FUNCTION = re.compile(
    r"\bdef\s+(\w+)|\b(?!(?:if|for|while|switch|catch|try)\b)([\w$]+)\s*\([^()]*\)[\w\s,.]*\{"
)
_READING_CALL = re.compile(r"next\w*|hasNext\w*|read\w*|input|getpass|show\w+Dialog")


def endless_loop(game: Transcript, sources: Sequence[SourceFile]) -> SourceLine | None:
    """The first line of the loop in which the game got stuck, with the cause as its reason."""
    if game.loop is None:
        return None
    text = source_named(game.loop.file, sources).lines[game.loop.number - 1]
    return SourceLine(*game.loop, text.strip(), _cause(_loop_at(game.loop, sources), game, sources))


def _cause(loop: Block, game: Transcript, sources: Sequence[SourceFile]) -> Message:
    if loop.is_empty:
        return Message(
            "The `;` after the condition is the whole body of this loop, so the loop repeats "
            "nothing for ever. Remove that `;`."
        )
    if sum("InputMismatch" in exception for exception in game.exceptions) > len(game.outputs):
        return Message(
            "When what was typed is not a number, the `Scanner` keeps it, and this loop tries it "
            "again for ever. Discard it with `nextLine()` in the `catch`."
        )
    if _may_read(loop, sources):
        return Message("This loop goes round and round, and never waits for a new key.")
    for line in game.prompts[-1] if game.prompts else ():
        code = source_named(line.file, sources).code_lines[line.number - 1]
        if set(re.findall(r"(\w+)\s*=", code)) & set(re.findall(r"\w+", loop.code)):
            return Message(
                "The key is read on line {line}, outside this loop, so the loop sees the same key "
                "for ever. Read a new key inside the loop, after showing the player the choices."
            ).format(line=line.number)
    return Message("This loop never reads a key, and its condition never becomes false.")


def loop_that_stops_play(
    games: Sequence[Transcript], sources: Sequence[SourceFile]
) -> Evidence | None:
    """The fault of a program that cannot be played on, because it enters a loop that never reads.

    That is so if none of the games that got furthest is still waiting for a key.
    """
    most_turns = max((len(game.outputs) for game in games), default=0)
    furthest = [game for game in games if len(game.outputs) == most_turns]
    if any(game.ending == "waiting" for game in furthest):
        return None
    for game in furthest:
        if not (game.loop and (line := endless_loop(game, sources))):
            continue
        if most_turns == 1 or not _may_read(_loop_at(game.loop, sources), sources):
            message = Message("The program is stuck in an endless loop at line {line}.")
            return Evidence(
                message.format(line=line.line),
                game.keys[: most_turns - 1],
                printed=game.outputs[-1],
                expected=Message("The program waits for a key."),
                source=(line,),
            )
    return None


def _loop_at(line: Line, sources: Sequence[SourceFile]) -> Block:
    """The loop that starts at this line. Of several, one that changes nothing is preferred."""
    loops = loops_in(source_named(line.file, sources))
    return max((loop for loop in loops if loop.first == line.number), key=lambda loop: loop.is_idle)


def _may_read(loop: Block, sources: Sequence[SourceFile]) -> bool:
    """Whether the loop reads input, either directly or through the functions that it calls."""
    functions = [function for source in sources for function in _functions(source.code)]
    reached, new = set[str](), set(CALL.findall(loop.code))
    while new:
        reached |= new
        new = {call for name, calls in functions if name in new for call in calls} - reached
    return any(map(_READING_CALL.fullmatch, reached))


def _functions(code: str) -> Iterator[tuple[str, list[str]]]:
    """Each function's name, and the names that are called between it and the next function."""
    # Splitting gives the text before the first header, then each header's two groups and its body.
    pieces = _FUNCTION.split(code)
    for python, java, body in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        yield python or java, CALL.findall(body)
