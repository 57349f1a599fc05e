"""What the quiz adds to grading a class: its referee, its propositions, and their likeness."""

from functools import partial

import msgspec

from labirinto.autograder.classroom.exercise import (
    NO_FLAGS,
    Examination,
    Exercise,
    Flags,
    QuizItem,
    StudentFiles,
)
from labirinto.autograder.runner.project import NoProgramError
from labirinto.common.language import _
from milhao import likeness
from milhao.game import EXERCISE, QuizRules
from milhao.referee import judge, rule_table


def exercise(flags: Flags = NO_FLAGS) -> Exercise:
    """The Jogo do milhão, as a class is graded on it."""
    given = EXERCISE._asdict() | flags.statement  # with lists for tuples, once it was saved
    rules = msgspec.convert(list(given.values()), QuizRules)
    return Exercise(
        title="Jogo do milhão",
        command="milhao",
        rules={rule.code: rule for rule in rule_table(rules, flags.skip)},
        examine=partial(examine, rules=rules),
        compare=likeness.compare,
        side_by_side=likeness.side_by_side,
        about_likeness=_("The share of the propositions that are the same, but for a word or two."),
        keys=(_("true"), _("false"), _("stop")),
    )


def examine(student: StudentFiles, rules: QuizRules) -> Examination:
    """Judge the student's program."""
    hints = student.hints
    if hints.keys:
        true, false, stop = hints.keys
        rules = rules._replace(keys=(true, false, stop))
    try:
        judgement = judge(
            student.folder,
            rules=rules,
            opening=hints.opening,
            main=hints.program,
            trust=hints.trust,
        )
    except NoProgramError as error:
        return Examination(notes=(error.message,))
    quiz = tuple(QuizItem(one.text, one.answer) for one in judgement.propositions)
    work = likeness.as_work(item.text for item in quiz)
    return Examination(
        judgement.rules,
        notes=judgement.notes,
        main=judgement.main.file,
        was_chosen=judgement.main.was_chosen,
        quiz=quiz,
        works=() if student.has_only_template_code else (work,),
    )
