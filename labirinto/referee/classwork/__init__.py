"""What the maze adds to grading a class: its referee, the maze files, the diagram, the likeness."""

from collections.abc import Sequence
from functools import cache, partial

from labirinto.autograder.classroom.exercise import NO_FLAGS, Exercise, Flags, Work
from labirinto.autograder.classroom.likeness import Resemblances, SideBySide, compare
from labirinto.autograder.message import Message
from labirinto.common.language import _
from labirinto.files import parse
from labirinto.files.shipped import SHIPPED, shipped_file
from labirinto.maze import MIN_CROSSROADS, Maze
from labirinto.referee import rule_table
from labirinto.referee.classwork.examining import examine
from labirinto.referee.classwork.shapes import Shape, likeness
from labirinto.referee.classwork.side_by_side import side_by_side


def exercise(flags: Flags = NO_FLAGS) -> Exercise:
    """The dark maze, as a class is graded on it."""
    minimum = flags.statement.get("min_crossroads", MIN_CROSSROADS)
    return Exercise(
        title=Message("The dark maze"),
        command="labirinto",
        rules={rule.code: rule for rule in rule_table(minimum) if rule.code not in flags.skip},
        examine=partial(examine, min_crossroads=minimum),
        compare=_compare,
        side_by_side=_side_by_side,
        about_likeness=_(
            "The share of the crossroads that are the same in the two mazes, "
            "though renumbered, turned or mirrored."
        ),
        keys=(_("north"), _("south"), _("east"), _("west")),
        takes_victory=True,
        shipped=_shipped,
        statement={"min-crossroads": minimum, "skip": flags.skip},
    )


@cache
def _shipped() -> list[tuple[Message, Work]]:
    """The mazes that come with the package, which a student can hand in as their own."""
    name = Message('the maze "{name}" that comes with labirinto')
    files = map(shipped_file, SHIPPED.values())
    return [
        (name.format(name=file.stem), Work(file.read_text(encoding="utf-8"), file.name))
        for file in files
    ]


def _compare(
    works: Sequence[Sequence[Work]], template: Sequence[Work], students: int
) -> Resemblances:
    given, *shapes = ([Shape.of(_maze(work)) for work in own] for own in (template, *works))
    return compare(shapes, likeness, given, students)


def _side_by_side(one: Work, other: Work, _left_out: Sequence[str]) -> SideBySide:
    return side_by_side(_maze(one), _maze(other))


def _maze(work: Work) -> Maze:
    return parse(work.text.encode())
