"""What `labirinto grade` and `milhao grade` share: the options, the question, the bar, the end."""

import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from labirinto.autograder.classroom.exercise import Flags, MakeExercise
from labirinto.autograder.classroom.file_names import GRADES_ONLY, REPORT, TABLE, WORKSHEET
from labirinto.autograder.classroom.grades import GradedClass
from labirinto.autograder.classroom.results import Results
from labirinto.autograder.classroom.run.class_run import ClassRun, Progress
from labirinto.autograder.classroom.run.preparing import GradeRequest, prepare_folder
from labirinto.autograder.commands.judge import cleaning_up_if_stopped
from labirinto.autograder.pages.report import PAGES
from labirinto.autograder.running.sandbox.bubblewrap import can_confine, why_unconfined
from labirinto.common.commands import json_option, note_warning
from labirinto.common.console import ask, is_terminal, note, progress, say, say_json
from labirinto.common.errors import InputError
from labirinto.common.exercise_name import EXERCISE_FILE
from labirinto.common.exercise_option import stated
from labirinto.common.language import ENGLISH, PORTUGUESE, _, listing, ngettext, numeral
from labirinto.common.text import Styled, fold, shorten

F = TypeVar("F", bound=Callable[..., Any])


def grading_options(command: F) -> F:
    """Add what `grade` takes, which the command passes on as `**options`."""
    path = click.Path(path_type=Path)
    for option in (
        click.option(
            "--force",
            is_flag=True,
            help=_(
                "Drop the students who are not in this download, forget the flags of an earlier "
                "run, and write into a folder that has other files."
            ),
        ),
        json_option,
        click.option(
            "--trust", is_flag=True, help=_("Do not ask before running programs unconfined.")
        ),
        click.option(
            "--language",
            type=click.Choice([ENGLISH, PORTUGUESE]),
            help=_(
                "The language of the comments and pages for students. "
                "At first it is the worksheet's, or else your computer's."
            ),
        ),
        click.option(
            "--template",
            type=path,
            metavar=_("PATH"),
            help=_("The files that you handed out. Sharing them is not counted as copying."),
        ),
        click.option(
            "--against",
            type=path,
            multiple=True,
            metavar=_("PATH"),
            help=_("Another class to look for likenesses in. May be repeated."),
        ),
        click.option(
            "--worksheet",
            type=path,
            metavar="CSV",
            help=_("Moodle's grading worksheet, to fill in."),
        ),
        click.option(
            "-o",
            "--output",
            "folder",
            type=path,
            required=True,
            metavar=_("FOLDER"),
            help=_("Where the report, the grades and the feedback go."),
        ),
        # It is eager so that `--exercise` can tell a student's file from the teacher's.
        click.argument("source", type=path, is_eager=True, metavar=_("SUBMISSIONS")),
    ):
        command = option(command)
    return command


def grade(
    make_exercise: MakeExercise,
    statement: Mapping[str, Any],
    *,
    weights: dict[str, float],
    skip: tuple[str, ...],
    trust: bool,
    as_json: bool,
    **paths: Any,
) -> None:
    """Grade the class. `statement` has those of the game's own options that were given, by name."""
    request = GradeRequest(**paths)
    given = Flags(dict(statement), skip, weights)
    before = prepare_folder(request, make_exercise)
    kept = None if request.force else before
    # An exercise file is the whole statement, so that a student's `judge` agrees with this.
    flags = _merged(kept.flags, given) if kept and stated() is None else given
    exercise = make_exercise(flags)
    if not any(flags.weights.get(code, rule.weight) for code, rule in exercise.rules.items()):
        raise click.BadParameter(_("At least one rule must count."), param_hint="--weight")
    with cleaning_up_if_stopped(), ExitStack() as stack:
        run = ClassRun(request, exercise, flags, stack)
        if not (trust or can_confine()):
            ask_consent()
        if kept:
            _note_earlier_flags(kept, given, request)
        graded = run.grade(PAGES, Progress(progress, _bar))
    _warn(graded, given, request)
    if not as_json:
        _say_students(graded)
    if graded.unwritten:
        done = _("The class is graded. Once that is mended, run this again to write the rest.")
        raise InputError("\n".join([*graded.unwritten, done]))
    if as_json:
        say_json(_as_json(graded))
    else:
        _say_files(graded, request.folder)


def _merged(old: Flags, new: Flags) -> Flags:
    return Flags(old.statement | new.statement, new.skip or old.skip, old.weights | new.weights)


def _note_earlier_flags(before: Results, given: Flags, request: GradeRequest) -> None:
    """Tell what becomes of the flags that the last run had, and this one does not."""
    old = before.flags
    flags = [f"--{name.replace('_', '-')}" for name in old.statement if name not in given.statement]
    flags += [f"--skip {code}" for code in old.skip if not given.skip]
    flags += [f"--weight {c}={w:g}" for c, w in old.weights.items() if c not in given.weights]
    if flags and stated() is not None:
        message = _("The exercise file does not have these, so they no longer hold: {flags}")
        note_warning(message.format(flags=", ".join(flags)))
        flags = []
    for name in "worksheet", "against", "template":
        flags += [f"--{name}"] if getattr(before, name) and not getattr(request, name) else []
    if flags:
        message = _("Kept from the last run (--force forgets them): {flags}")
        note(message.format(flags=", ".join(flags)))


def _warn(graded: GradedClass, given: Flags, request: GradeRequest) -> None:
    for line in graded.notes:
        note_warning(line)
    if codes := [
        c for c, weight in given.weights.items() if graded.weights.get(c, weight) != weight
    ]:
        message = _("The weights that you set in the review overrule --weight: {rules}.")
        note_warning(message.format(rules=listing(codes)))
    upload = request.folder / WORKSHEET
    if not graded.worksheet and upload.exists():
        note_warning(_("{file} is not from this run.").format(file=upload))
    if graded.worksheet and not request.worksheet:
        note_warning(
            _(
                "If you have uploaded grades before, give a fresh worksheet, with --worksheet or "
                "in the review's last step. With the old one, Moodle skips those students."
            )
        )


def ask_consent() -> None:
    """Ask before programs are run unconfined. A "no" raises `InputError`."""
    note_warning(
        _(
            "This runs the students' programs, and on this computer they cannot be confined: "
            "they can do whatever you can. One that plainly writes files, opens sockets or starts "
            "processes is left out, which stops accidents and pranks, but not an attacker."
        )
    )
    if sys.platform == "linux" and (reason := why_unconfined()):
        note(str(reason))
    if fold(ask(_("Run them? [y/N] ")) or "") not in ("y", "yes", "s", "sim"):
        raise InputError(_("Nothing was run. To go ahead without the question, add --trust."))


@contextmanager
def _bar(length: int) -> Iterator[Callable[[], None]]:
    bar: Any = click.progressbar(
        length=length,
        label=_("Judging"),
        show_pos=True,
        file=sys.stderr,
        hidden=not (length and is_terminal(sys.stderr)),
    )
    with bar:
        yield lambda: bar.update(1)


def _as_json(graded: GradedClass) -> list[dict[str, object]]:
    return [
        {
            "student": result.submission.name,
            "id": result.submission.id,
            "grade": result.grade,
            "file": result.examination.main or None,
            "rules": [ruling.as_json() for ruling in result.rulings],
            "similar": [likeness.name for likeness in result.likenesses],
            "needs_look": result.needs_a_look,
        }
        for result in graded.results
    ]


def _say_students(graded: GradedClass) -> None:
    names = [shorten(graded.name_of(result.place), 32) for result in graded.results]
    width = max(map(len, names))
    for name, result in zip(names, graded.results, strict=True):
        mark = "-" if result.grade is None else numeral(result.grade, 2)
        written = result.examination.progress if result.slips else None
        remarks = [str(written or ""), result.remark, *result.origin]
        if others := [f"{one.name} ({one.share:.0%})" for one in result.likenesses]:
            remarks.append(f"{_('Alike')}: {listing(others, most=2)}")
        remark = " ".join(filter(None, remarks))
        say(f"{name:{width}}  {mark:>5}", Styled(f"  {remark}", "yellow") if remark else "")


def _say_files(graded: GradedClass, folder: Path) -> None:
    say()
    files = {
        REPORT: _("the report"),
        TABLE: _("the grades, for a spreadsheet"),
        EXERCISE_FILE: _("the statement, to hand to students or to use next term"),
    }
    for name, purpose in (files | dict(graded.uploads)).items():
        say(Styled(str(folder / name)), " " * (len(GRADES_ONLY) + 2 - len(name)), purpose)
    say()
    if count := sum(result.needs_a_look for result in graded.results):
        message = ngettext(
            "{count} student needs a look. To finish the class in your browser, type:",
            "{count} students need a look. To finish the class in your browser, type:",
            count,
        )
        say(message.format(count=count))
    else:
        say(_("To see the class in your browser, or to change a grade, type:"))
    typed = str(folder) if re.fullmatch(r"[\w./\\:-]+", str(folder)) else f'"{folder}"'
    say("    ", Styled(f"{graded.exercise.command} review {typed}", "cyan"))
