"""The exercise's rules. Each check is a function from a surveyed quiz to its faults and doubts."""

from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate

from labirinto.autograder.evidence import Evidence
from labirinto.autograder.judging.verdicts import Remark, Remarks, Rule, doubt, fault
from labirinto.autograder.message import Message, verbatim
from milhao.game import QuizRules
from milhao.referee import prizes, screens
from milhao.referee.faults import (
    INVALID_OPTION,
    NOT_THROWN,
    by_question,
    check_case,
    check_ending,
    check_refusal,
    check_wrong_answer,
    ending_with,
    evidence,
)
from milhao.referee.other_games import with_other_key
from milhao.referee.player import KeyReply
from milhao.referee.quiz import Quiz
from milhao.referee.survey import AskedQuestion

QuizCheck = Callable[[Quiz], Remarks]

_UNKNOWN_ANSWERS = doubt(
    Evidence(
        Message("The referee could not find which answers are right."), explained_in="wrong-answer"
    )
)


def runs(quiz: Quiz) -> Remarks:
    first, names = quiz.questions[0], quiz.rules.key_names
    if len(quiz.questions) == 1 and not (quiz.lost_at or prizes.likely_prize(first.right.result)):
        expected = Message("the second question, after {true} or after {false}").format(**names)
        message = Message("Neither {true} nor {false} leads to a second question.").format(**names)
        found = evidence(message, first.right, expected, "ends")
        yield fault(with_other_key(found, quiz.player, first.keys))


def ten_questions(quiz: Quiz) -> Remarks:
    count, rounds = len(quiz.questions), quiz.rules.rounds
    expected = Message("the end of the game after question {number}").format(number=rounds)
    if count > rounds:
        message = Message("The game goes on after question {number}.").format(number=rounds)
        yield fault(evidence(message, quiz.questions[rounds - 1].right, expected, "extra-question"))
    elif count < rounds and not quiz.lost_at:
        message = Message(
            "The longest game has {count} question.", "The longest game has {count} questions."
        ).format(count=count)
        last = quiz.questions[-1]
        # A game that pays its last answer, and lacks several, is unfinished: no line is wrong.
        is_unfinished = count < rounds - 1 and last.answer is not None and not last.right.game.error
        found = evidence(message, last.right, expected, None if is_unfinished else "ends")
        other = with_other_key(found, quiz.player, last.keys)
        yield fault(found if other is found else replace(other, message=message + other.message))


def wrong_answer(quiz: Quiz) -> Remarks:
    def check(question: AskedQuestion) -> Remark | None:
        remark = check_wrong_answer(question.wrong, quiz.reader)
        if question.wrong.outcome == question.right.outcome == "question":
            message = Message("The game goes on after both answers.")
            remark = fault(evidence(message, question.wrong, ending_with(0), "goes-on"))
        if not remark or question.answer is not None:
            return remark
        # Either answer may be the wrong one, so it takes both to show a fault.
        other = check_wrong_answer(question.right, quiz.reader)
        if not other or other.verdict != "fail":
            return other
        either = Message(
            "the end of the game, with no points, after either {true} or {false}: try both"
        ).format(**quiz.rules.key_names)
        return remark._replace(evidence=replace(remark.evidence, expected=either))

    return by_question((question, check(question)) for question in quiz.questions)


def stop_prizes(quiz: Quiz) -> Remarks:
    def check(question: AskedQuestion) -> Remark | None:
        reply, prize = quiz.stops[question.number - 1], quiz.rules.prize_after(question.number - 1)
        remark = check_ending(reply, prize, quiz.reader)
        if not (remark and reply.ends_game):
            return remark
        if prize and reply.text == question.wrong.text:
            message = Message("{stop} does the same as the wrong answer.").format(
                stop=quiz.rules.stop
            )
            return fault(replace(remark.evidence, message=message))
        return remark if quiz.knows_answers_up_to(question.number - 1) else _UNKNOWN_ANSWERS

    asked = quiz.questions[: quiz.rules.rounds]
    return by_question((question, check(question)) for question in asked)


def full_prize(quiz: Quiz) -> Remarks:
    rounds, prize = quiz.rules.rounds, quiz.rules.prizes[-1]
    last = quiz.questions[:rounds][-1]
    if quiz.lost_at:
        return
    if len(quiz.questions) != rounds:
        message = Message("No game ends after question {number}.").format(number=rounds)
        found = evidence(message, last.right, ending_with(prize))
        yield fault(found, explained_in="ten-questions")
    elif remark := check_ending(last.right, prize, quiz.reader):
        if _follows_wrong_stops(quiz):
            remark = remark._replace(evidence=replace(remark.evidence, explained_in="stop-prizes"))
        # If both answers to the last question end alike, it does not matter which is right.
        needed = rounds - 1 if last.right.text == last.wrong.text else rounds
        is_sure = quiz.knows_answers_up_to(needed)
        yield from by_question([(last, remark if is_sure else _UNKNOWN_ANSWERS)])


def _follows_wrong_stops(quiz: Quiz) -> bool:
    """Whether the last prize is wrong only because the earlier ones are, in the same way."""
    table = quiz.rules.prizes
    replies = [*quiz.stops[1:], quiz.questions[-1].right]
    paid = tuple(max(quiz.reader.possible_prizes(reply.result), default=0) for reply in replies)
    added_up, one_behind = tuple(accumulate(table))[1:], table[:-1]
    shifted = tuple(prize + paid[0] - table[0] for prize in table[1:])
    return paid[:-1] != table[:-1] and paid[1:] in (added_up, one_behind, shifted)


def invalid_option(quiz: Quiz) -> Remarks:
    yield from by_question((q, check_refusal(reply)) for q, reply in quiz.refusals)
    yield from by_question((q, check_case(quiz.player, q)) for q in quiz.questions)


def throws_exception(quiz: Quiz) -> Remarks:
    expected = verbatim(f'throw new Exception("{INVALID_OPTION}");')

    def check(reply: KeyReply) -> Remark | None:
        caught = reply.exceptions[:-1] if reply.outcome == "crashed" else reply.exceptions
        if caught or any(map(screens.says_invalid, reply.exceptions)):
            return None
        if reply.exceptions or "\tat " in reply.text:
            message = Message("There is an exception, but the message is printed apart from it.")
            return doubt(evidence(message, reply, expected))
        message = Message("The message is printed, but no exception is thrown.")
        return fault(replace(evidence(message, reply, expected, "wrong-text"), cause=NOT_THROWN))

    shown = [(asked, reply) for asked, reply in quiz.refusals if screens.says_invalid(reply.text)]
    remarks = ((asked, check(reply)) for asked, reply in shown)
    yield from by_question((asked, remark) for asked, remark in remarks if remark)
    if not shown and (cause := check_refusal(quiz.refusals[0][1])):
        found = evidence(Message("The message is never shown."), quiz.refusals[0][1], expected)
        yield Remark(cause.verdict, replace(found, explained_in="invalid-option"))


def checks(rules: QuizRules) -> dict[Rule, QuizCheck]:
    """The table of rules, each with its check. The titles have the statement's numbers and keys."""
    values: dict[str, int | str] = {
        "count": rules.rounds,
        "prize": rules.prizes[-1],
        **rules.key_names,
    }

    def rule(code: str, title: Message, heading: Message) -> Rule:
        return Rule(code, title.format(**values), heading.format(**values))

    invalid = Message('any other key gives "Opção inválida" and ends the program')
    if rules.any_case:
        invalid = Message('either case is valid; any other key gives "Opção inválida" and ends it')
    return {
        rule("runs", Message("it compiles, starts, and takes an answer"), Message("Runs")): runs,
        rule(
            "ten-questions",
            Message("a full game has {count} question", "a full game has {count} questions"),
            Message("{count} question", "{count} questions"),
        ): ten_questions,
        rule(
            "wrong-answer",
            Message("a wrong answer ends the game with no points"),
            Message("Wrong answer"),
        ): wrong_answer,
        rule(
            "stop-prizes",
            Message("{stop} ends the game with the table's prize"),
            Message("Prizes on stopping"),
        ): stop_prizes,
        rule(
            "full-prize",
            Message(
                "{count} right answer gives {prize} points",
                "{count} right answers give {prize} points",
            ),
            Message("Full prize"),
        ): full_prize,
        rule("invalid-option", invalid, Message("Invalid option")): invalid_option,
        rule(
            "throws-exception",
            Message('"Opção inválida" comes from an exception'),
            Message("Throws an exception"),
        ): throws_exception,
    }
