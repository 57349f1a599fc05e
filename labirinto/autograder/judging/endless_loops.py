"""Telling a beginner which loop never ends, and why."""

from collections.abc import Sequence

from labirinto.autograder.evidence import Evidence, SourceLine
from labirinto.autograder.message import Message
from labirinto.autograder.runner.loops import loop_at, may_read
from labirinto.autograder.runner.sources import Source
from labirinto.autograder.runner.transcript import Transcript


def endless_loop(game: Transcript, sources: Sequence[Source]) -> SourceLine | None:
    """The first line of the loop in which the game got stuck, with the cause as its reason."""
    if game.loop is None:
        return None
    loop = loop_at(game.loop, sources)
    if loop.is_empty:
        reason = Message(
            "The `;` after the condition is the whole body of this loop, so the loop repeats "
            "nothing for ever. Remove that `;`."
        )
    elif may_read(loop, sources):
        reason = Message("This loop goes round and round, and never reaches the line that reads.")
    elif game.prompts:
        reason = Message(
            "The key is read on line {line}, outside this loop, so the loop sees the same key for "
            "ever. Read a new key inside the loop."
        ).format(line=game.prompts[-1][-1].number)
    else:
        reason = Message("This loop never reads a key, so it never ends. Read one inside the loop.")
    file, number = game.loop
    source = next(source for source in sources if str(source.path) == file)
    return SourceLine(file, number, source.text.split("\n")[number - 1].strip(), reason)


def loop_that_stops_play(games: Sequence[Transcript], sources: Sequence[Source]) -> Evidence | None:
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
