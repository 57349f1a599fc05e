"""Telling a beginner which loop never ends, and why."""

import re
from collections.abc import Sequence

from labirinto.autograder.evidence import Evidence, SourceLine
from labirinto.autograder.message import Message
from labirinto.autograder.running.loops import Loop, loop_at, may_read, source_of
from labirinto.autograder.running.sources import SourceFile
from labirinto.autograder.running.transcript import Transcript


def endless_loop(game: Transcript, sources: Sequence[SourceFile]) -> SourceLine | None:
    """The first line of the loop in which the game got stuck, with the cause as its reason."""
    if game.loop is None:
        return None
    text = source_of(game.loop, sources).text.split("\n")[game.loop.number - 1]
    return SourceLine(*game.loop, text.strip(), _cause(loop_at(game.loop, sources), game, sources))


def _cause(loop: Loop, game: Transcript, sources: Sequence[SourceFile]) -> Message:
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
    if may_read(loop, sources):
        return Message("This loop goes round and round, and never waits for a new key.")
    for line in game.prompts[-1] if game.prompts else ():
        code = source_of(line, sources).code.split("\n")[line.number - 1]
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
        if most_turns == 1 or not may_read(loop_at(game.loop, sources), sources):
            message = Message("The program is stuck in an endless loop at line {line}.")
            return Evidence(
                message.format(line=line.line),
                game.keys[: most_turns - 1],
                printed=game.outputs[-1],
                expected=Message("The program waits for a key."),
                source=(line,),
            )
    return None
