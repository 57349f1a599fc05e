"""Where a move from one place to another, or the offer of it, is written."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from labirinto.autograder.evidence import SourceLine
from labirinto.autograder.judging.lines.replay import Replay, counts_up, histories
from labirinto.autograder.message import Message
from labirinto.autograder.running.trace import Trace, Value, Write
from labirinto.autograder.running.transcript import Line

_OBJECT = re.compile(r"[\w$]+#\d+")
_MOST_WRITES = 3  # to the player's place, in one turn


def wrong_move(replay: Replay) -> Iterator[SourceLine]:
    """Where the failing move is written. If it is missing, where the place's other moves are."""
    found = list(_origin(replay, replay.trace, replay.index)) or list(_call(replay))
    yield from found or list(_idle_branch(replay)) or _other_passages(replay)
    if len(replay.evidence.crossroads) < 2:
        return
    # The evidence is a passage and its way back, and either of them may be wrong.
    if replay.index == len(replay.evidence.keys):
        yield from _origin(replay, replay.trace, _move_before(replay, replay.index))
    else:
        back = replace(replay, symptom=replace(replay.symptom, turn=len(replay.evidence.keys)))
        yield from list(_origin(back, back.trace, back.index)) or _other_passages(back)


def move_at_a_wall(replay: Replay) -> Iterator[SourceLine]:
    """Where a move is written for a key that should hit a wall."""
    return _origin(replay, replay.trace, replay.index)


def move_to_nowhere(replay: Replay) -> Iterator[SourceLine]:
    """Where a move gets its number, if the program hangs, crashes or stops after that move."""
    write, wanted = move_write(replay, replay.trace, replay.index), replay.symptom.wanted
    if write is None or type(write.value) is not int or write.value == wanted:
        return
    origin = _origin(replay, replay.trace, replay.index)
    if wanted is not None:
        yield from origin
    elif replay.ending in ("hung", "flooded"):
        doubt = Message("Either that number is wrong, or its crossroads has no code yet.")
        yield from (replace(at, reason=at.reason + doubt) for at in origin if at.reason)


def move_write(replay: Replay, game: Trace, index: int) -> Write | None:
    """The write that moves the player in that turn.

    It assigns a variable that held the number of one of the evidence's crossroads, or that number
    minus one. If there is no such write, it replaces one object with another.
    """
    if not 0 < index < len(game.turns):
        return None
    others = _not_places(replay, game, index)
    writes = [write for write in game.turns[index].writes[::-1] if write.name not in others]
    before = game.turns[index - 1].variables
    for offset in 0, 1:
        numbers = {number - offset for number in replay.evidence.crossroads}
        found = [w for w in writes if type(w.value) is int and before.get(w.name) in numbers]
        # Another count may hold the same number by chance, but it only ever goes up by one.
        jumps = [w for w in found if w.value != int(before[w.name] or 0) + 1]
        if moves := jumps or found:
            # The new place is often copied on, as in `mostrar(sala)`. The move is its first write.
            return [write for write in moves if write.value == moves[0].value][-1]
    moved = (w for w in writes if _is_object(before.get(w.name)) and w.value != before[w.name])
    return min(moved, key=lambda write: write.name.count("."), default=None)  # and not its fields


def _not_places(replay: Replay, game: Trace, index: int) -> set[str]:
    """The variables that cannot be the player's place, whatever numbers they happen to hold."""
    counters = {name for name, history in histories(game).items() if counts_up(history)}
    written = Counter(write.name for write in game.turns[index].writes)
    loop_indexes = {name for name in written if written[name] > _MOST_WRITES}
    # The place must have changed at the previous move. This rules out a grid's row or column.
    last = _move_before(replay, index)
    if not last or game.turns[last - 1].stack != game.turns[index - 1].stack:
        return counters | loop_indexes
    before, after = game.turns[last - 1].variables, game.turns[last].variables
    return counters | loop_indexes | {name for name in before if after.get(name) == before[name]}


def _origin(replay: Replay, game: Trace, index: int) -> Iterator[SourceLine]:
    """The line from which the move of that turn takes its destination."""
    if (write := move_write(replay, game, index)) is None:
        return
    values = {"name": replay.variable(write), "value": str(write.value)}
    if write.value in _numbers(replay.code(write.line)):
        yield replay.named(write.line, Message("`{name}` becomes {value} here.").format(**values))
        return
    reason = Message("The {value} that `{name}` gets comes from here.").format(**values)
    lines = [literal.line for literal in islice(replay.literals_behind(game, index, write), 1)]
    lines = lines or _row(replay, game, index, write)
    if not lines:
        reason, lines = Message("This line links the two places."), _links(replay, game, index)
    yield from (replay.named(line, reason) for line in lines)


def _row(replay: Replay, game: Trace, index: int, write: Write) -> list[Line]:
    """The only line that has the numbers of all this place's neighbours, if there is just one.

    This finds a table's row whose numbers we cannot change, such as a row in a text block.
    """
    here = game.turns[index - 1].variables.get(write.name)
    before = game.transcript.keys[: index - 1]
    games = filter(None, (replay.program.trace((*before, key)) for key in replay.valid.keys))
    writes = (each for other in games for each in other.turns[-1].writes)
    theres = {each.value for each in writes if each.name == write.name} - {here}
    rows = [line for line, numbers in replay.numbers.items() if theres and theres <= {*numbers}]
    rows = [line for line in rows if replay.numbers[line][0] == here] or rows
    return rows if len(rows) == 1 else []


def _links(replay: Replay, game: Trace, index: int) -> list[Line]:
    """The line that links the two places of a move, if they are objects: `s1.norte = s2`."""
    before = game.turns[index - 1].variables
    known = {write.name: write.value for write in game.turns[0].writes} | before
    # The move itself, `atual = atual.norte`, names both objects too.
    others = [line for line in _source_lines(replay) if line not in game.turns[index].lines]
    for write in game.turns[index].writes:
        left, reached = _names_of(before.get(write.name), known), _names_of(write.value, known)
        pattern = re.compile(rf"\b({left})(?![\w\[])[^;]*\b({reached})(?![\w\[])")
        found = [line for line in others if left and reached and pattern.search(replay.code(line))]
        if 0 < len(found) <= 2:
            return found
    return _calls_that_link(replay, game, index)


def _calls_that_link(replay: Replay, game: Trace, index: int) -> list[Line]:
    """A call that links the two places, such as `s[5].setSul(s[6])` for a move from 5 to 6."""
    write = move_write(replay, game, index)
    if write is None or not _is_object(write.value):
        return []
    passing = dict.fromkeys(each.line for each in game.turns[0].writes if each.value == write.value)
    here = list(replay.evidence.crossroads[-1:])
    return [line for line in passing if here and _numbers(replay.code(line))[:1] == here][:1]


def _names_of(value: Value, variables: dict[str, Value]) -> str:
    """A pattern for the names of the variables that hold this object. Empty if there is none."""
    holders = [name for name in variables if _is_object(value) and variables[name] == value]
    # A field, such as `atual.norte`, is not the name of any one place.
    holders = [name for name in holders if name.rpartition(".")[0] not in variables]
    return "|".join(re.escape(name.rpartition(".")[2]) for name in holders)


def _call(replay: Replay) -> Iterator[SourceLine]:
    """The call that goes to the wrong place, such as `sala12()` or `ir(12)`."""
    reason = Message("This line takes the player to {number}.")
    got = replay.symptom.got
    call = re.compile(rf"[^\W\d]{got}\s*\(|(?<![\w.])\w+\s*\(\s*{got}\s*[,)]")
    for line in replay.turn.lines if replay.symptom.kind == "wrong-place" else ():
        if line not in replay.reading and call.search(replay.code(line)):
            yield replay.named(line, reason.format(number=str(got)))
            return


def _idle_branch(replay: Replay) -> Iterator[SourceLine]:
    """A line that only this key runs, and that has the right number but makes no move."""
    wanted = replay.symptom.wanted
    reason = Message("This line runs, but it does not take the player to {number}.")
    for line in [line for line in replay.own_lines if wanted in _numbers(replay.code(line))][:1]:
        yield replay.named(line, reason.format(number=str(wanted)))


def meaning_of_key(replay: Replay) -> Iterator[SourceLine]:
    """The one line that has this key and a number, and no other key, as `O(-1, 0)` in an enum."""

    def keys_on(line: Line) -> set[str]:
        words = [*re.findall(r"\w+", replay.code(line)), *replay.strings(line)]
        return set(words).intersection(replay.valid.keys)

    lines = [line for line in _source_lines(replay) if _numbers(replay.code(line))]
    lines = [line for line in lines if keys_on(line) == {replay.key}]
    reason = Message("{key} goes wrong at many crossroads, and this line says what it does.")
    for line in lines if len(lines) == 1 else ():
        yield replay.named(line, reason.format(key=str(replay.key)))


def _other_passages(replay: Replay) -> list[SourceLine]:
    reason = Message("The other passages of this place are here, and {key} is not among them.")
    games = (game for game in replay.alternatives if game.turns[-1].writes)
    found = (at for game in games for at in _origin(replay, game, replay.index))
    lines = dict.fromkeys(Line(at.file, at.line) for at in found)
    return [replay.named(line, reason.format(key=str(replay.key))) for line in lines][:2]


def _move_before(replay: Replay, index: int) -> int:
    """The turn of the last valid key before that turn. Pauses may lie between them."""
    keys = replay.evidence.keys[: index - 1]
    return max((n for n, key in enumerate(keys, 1) if key in replay.valid.keys), default=0)


def wrong_offer(replay: Replay) -> Iterator[SourceLine]:
    """The string that holds the most of the offers which were printed."""
    turn = replay.turn
    # These lines print the screen, or call a method that does. They come first, to win any tie.
    showing = [*(piece.line for piece in turn.prints), *(frame.line for frame in turn.stack)]
    scores: dict[Line, int] = {}
    for line in *showing, *_source_lines(replay):
        is_row = bool({*_numbers(replay.code(line))[:1]} & {*replay.evidence.crossroads})
        if line in showing or line in turn.lines or is_row:
            offers = _offers_printed_from(replay, line)
            # Elsewhere, a lone "N" is more likely a key that is tested for.
            if offers >= (1 if line in showing else 2):
                scores[line] = offers
    if scores:
        best = max(scores, key=lambda line: (scores[line], _names_the_key(replay, line)))
        yield replay.named(best, Message("The directions on offer are written here."))


def _names_the_key(replay: Replay, line: Line) -> bool:
    """Whether the line's strings name the direction that is offered in vain."""
    keys, names = replay.valid.keys, replay.valid.names
    if replay.symptom.got not in keys:
        return False
    index = keys.index(str(replay.symptom.got))
    words = {word for text in replay.strings(line) for word in re.findall(r"\w+", text)}
    return not words.isdisjoint([keys[index], *names[index :: len(keys)]])


def _offers_printed_from(replay: Replay, line: Line) -> int:
    """The most directions that one of the line's strings names, if the failing turn printed it."""
    printed = "".join(piece.text for piece in replay.turn.prints)
    words = "|".join(map(re.escape, (*replay.valid.keys, *replay.valid.names)))
    pieces = (
        piece for text in replay.strings(line) for piece in text.split("\\n") if piece in printed
    )
    named = (set(re.findall(rf"(?<!\w)(?:{words})(?!\w)", piece)) for piece in pieces)
    return max(map(len, named), default=0)


def _source_lines(replay: Replay) -> list[Line]:
    files = {str(source.path) for source in replay.program.sources}
    return [line for line in replay.all_lines if line.file in files]


def _numbers(code: str) -> list[int]:
    """The numbers in a piece of code, including those in names such as `sala12`."""
    return [int(digits) for digits in re.findall(r"\d{1,9}", code)]


def _is_object(value: Value) -> bool:
    return isinstance(value, str) and bool(_OBJECT.fullmatch(value))
