"""What the quiz adds to grading a class: its referee, its propositions, and their likeness."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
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
from labirinto.autograder.running.finding.project import NoProgramError
from labirinto.common.language import _
from milhao import likeness
from milhao.bank import Bank, Proposition
from milhao.formats import bank_json
from milhao.game import EXERCISE, QuizRules
from milhao.marks import syllabus
from milhao.referee import judge, rule_table
from milhao.topics import topics_from

_BANK_FILE = "gabarito.json"


def exercise(flags: Flags = NO_FLAGS) -> Exercise:
    """The Jogo do milhão, as a class is graded on it."""
    # Once the statement was saved, it has lists in place of tuples.
    given = [flags.statement.get(name, own) for name, own in EXERCISE._asdict().items()]
    rules = msgspec.convert(given, QuizRules)
    bank = msgspec.convert(flags.statement.get("bank") or (), tuple[Proposition, ...])
    topics = flags.statement.get("topics")
    statement = {"prizes": rules.prizes, "keys": rules.keys, "any-case": rules.any_case}
    optional = {"skip": flags.skip, "bank": bank and _BANK_FILE, "topics": topics}
    return Exercise(
        title="Jogo do milhão",
        command="milhao",
        rules={rule.code: rule for rule in rule_table(rules, flags.skip)},
        examine=partial(examine, rules=rules, topics=topics, bank=bank),
        compare=likeness.compare,
        side_by_side=likeness.side_by_side,
        about_likeness=_("The share of the propositions that are the same, but for a word or two."),
        keys=(_("true"), _("false"), _("stop")),
        shipped=likeness.shipped,
        syllabus=syllabus(topics_from(topics), bank, rules.rounds),
        statement=statement | {key: value for key, value in optional.items() if value},
        attachments={_BANK_FILE: bank_json.write(Bank(bank))} if bank else {},
    )


def examine(
    student: StudentFiles,
    rules: QuizRules,
    topics: Mapping[str, Sequence[str]] | None,
    bank: Sequence[Proposition],
) -> Examination:
    """Judge the student's program."""
    hints = student.hints
    if hints.keys:
        true, false, stop = hints.keys
        rules = rules._replace(keys=(true, false, stop))
    try:
        judgement = judge(
            student.folder,
            rules=rules,
            topics=topics,
            bank=bank,
            opening=hints.opening,
            main=hints.program,
            trust=hints.trust,
        )
    except NoProgramError as error:
        return Examination(notes=(error.message,))
    quiz = tuple(QuizItem(one.text, one.answer) for one in judgement.propositions)
    work = likeness.as_work(item.text for item in quiz)
    works = (work,) if quiz and not student.has_only_template_code else ()
    found = Examination.of(judgement, is_unfinished=judgement.progress is not None)
    return replace(found, quiz=quiz, works=works)
