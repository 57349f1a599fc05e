"""Every kind of typo, at every place of a drawing. None may give another maze in silence."""

import re
from itertools import pairwise, product

import pytest

import labirinto
from labirinto.files import parse

OURS = """\
+----+----+----+----+
| I       |      7X |
+----+    +    +----+
|         |         |
+    +----+----+    +
|    | 12        F  |
+    +    +----+    +
|              |    |
+----+----+----+----+
"""
# The smallest grid that has a cell in a corner, one on a side and one in the middle.
SMALL = """\
+----+----+----+
| I       | 7X |
+----+    +    +
| 12           |
+    +----+    +
|    |  F      |
+----+----+----+
"""
BOX = """\
┌─────────┬────┐
│ I       │ 7X │
├────╴    ╵    │
│ 12           │
│    ┌────╴    │
│    │  F      │
└────┴─────────┘
"""
DRAWINGS = {"ours": SMALL, "posts": SMALL.replace("+", "o"), "box": BOX}
TYPED = " -|+\\.LXF8\t—│"


def typos(lines):
    """Each typo's line, from 1, and the lines with it."""
    for y, line in enumerate(lines):
        changed = [
            line[:x] + typed + line[x + 1 :] for x in range(len(line)) for typed in ("", *TYPED)
        ]
        changed += [line[:x] + line[x] + line[x:] for x in range(len(line))]
        for x in range(1, len(line), 5):
            before, wall, cell, after = line[:x], line[x : x + 4], line[x : x + 5], line[x + 4 :]
            changed += [before + after, before + wall * 2 + after, before + "    " + after]
            changed += [before + after[1:], before + cell * 2 + after[1:]]
            changed += [before + half + after for half in ("-  -", " -- ", "--  ")]
        for new in dict.fromkeys([*((text,) for text in changed), (), (line, line)]):
            yield y + 1, [*lines[:y], *new, *lines[y + 1 :]]


def walls_by_eye(lines):
    """The open sides, start and exit of a drawing with nothing amiss; None for any other."""
    text = "\n".join(lines).expandtabs().translate(str.maketrans("─│", "-|"))
    rows = [re.sub("[-=_—]", "-", row) for row in text.split("\n")]
    rim, wall = r"(.----){3}.", r"(.(----|    )){3}."
    cells = r"\|([ \dIFX]{4}[| ]){2}[ \dIFX]{4}\|"
    shapes = [rim, *[cells, wall] * 2, cells, rim]
    if len(rows) != 7 or not all(map(re.fullmatch, shapes, rows)) or text.count("F") != 1:
        return None
    sides = {
        ((x, y), (x + 1, y))
        for y in range(3)
        for x in range(2)
        if rows[2 * y + 1][5 * x + 5] == " "
    }
    sides |= {
        ((x, y), (x, y + 1))
        for y in range(2)
        for x in range(3)
        if rows[2 * y + 2][5 * x + 1] == " "
    }
    ends = [
        (row.index(mark) // 5, y // 2) for mark in "IF" for y, row in enumerate(rows) if mark in row
    ]
    return (
        sides,
        ends,
        {(x // 5, y // 2) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "X"},
    )


def walls_as_read(maze):
    at, sides = maze.positions(), set()
    for a, b in maze.graph.edges():
        (left, top), (right, bottom) = sorted((at[a], at[b]))
        sides.update(pairwise(product(range(left, right + 1), range(top, bottom + 1))))
    return sides, [at[maze.start], at[maze.exit]], {at[number] for number in maze.hazards()}


@pytest.mark.parametrize("style", DRAWINGS)
def test_a_typo_gives_the_maze_meant_or_another_sound_one_or_a_message_at_its_line(style):
    sound = DRAWINGS[style].splitlines()
    meant, named, silent = walls_by_eye(sound), 0, []
    for line, lines in typos(sound):
        text = "\n".join(lines)
        try:
            maze = parse(text.encode())
        except labirinto.InputError as error:
            if "not clear where the start" in error.message and not {"I", "F"} <= set(text):
                continue  # a mark that is gone has no line
            said = [error.line, *map(int, re.findall(r"line (\d+)", error.message))]
        else:
            if walls_as_read(maze) in (meant, walls_by_eye(lines)):
                continue
            found, notes = maze.source.findings, " ".join(maze.source.notes)
            if not {"I", "F"} <= set(text) and "Read with start" in notes:
                continue  # a gap stands in for it, which is said
            words = " ".join([notes, *(f.message for f in found)])
            said = [f.line for f in found] + [int(n) for n in re.findall(r"line (\d+)", words)]
        # A line that is gone, or doubled, shows in the one beside it; so does a box's wall.
        reach = int(len(lines) != len(sound) or style == "box")
        named += 1
        if not any(at and abs(at - line) <= reach for at in said):
            silent.append(f"{line} {said} {lines[line - 1 : line]}")
    assert silent == []
    assert named > 800


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ("+----+    +    +", "+-  -+    +    +", 3, '"-  -" at column 2'),
        ("+----+    +    +", "+----+ X  +    +", 3, '"X" at column 7'),
        ("+----+    +    +", "+-+--+    +    +", 3, '"-+--" at column 2'),
        ("| I       |", "| I       \\", 2, 'Column 11 has "\\"'),
        ("| I       |", "| I    Y  |", 2, '"Y" at column 8 has no effect'),
        ("7X |", "7X | 9", 2, '"9" at column 23 is outside'),
        ("|         |         |", "|         |    |", 4, "outer wall is open at column 21"),
        ("|         |         |", "|      F  |         |", 6, "the one in line 4"),
        ("+----+    +    +----+\n", "", 3, "not as tall"),
        ("|    |\n+----+----+----+----+", "|    |", 8, "left out"),
    ],
    ids=range(10),
)
def test_a_slip_that_opens_fails_a_strict_check(right, wrong, line, cause):
    maze = parse(OURS.replace(right, wrong).encode())
    found = {f.line: f for f in labirinto.check(maze) if f.code == "unclear-drawing"}
    assert cause in found[line].message
    assert not found[line].is_error


def test_the_sound_drawings_have_no_finding():
    for text in OURS, *DRAWINGS.values():
        assert parse(text.encode()).source.findings == ()


def test_a_gap_at_the_start_is_only_mentioned():
    source = parse(OURS.replace("| I", "  I").encode()).source
    assert source.findings == ()
    assert source.notes == ("The gap in the outer wall at (0,0) has no effect.",)


def test_what_a_whole_drawing_does_is_its_style():
    dashed = OURS.replace("+    ", "+-  -").replace("I       |", "I  :    |")
    source = parse(dashed.replace("+", "o").encode()).source
    assert [(found.line, '":"' in found.message) for found in source.findings] == [(2, True)]


@pytest.mark.parametrize(
    ("wrong", "cause"), [("+—-+    +    +", "Column 2 has a long dash"), ("+----+\t+    +", "tab")]
)
def test_what_an_editor_typed_instead_is_named(wrong, cause):
    with pytest.raises(labirinto.InputError, match=cause) as caught:
        parse(OURS.replace("+----+    +    +", wrong).encode())
    assert caught.value.line == 3
