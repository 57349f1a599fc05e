"""Turning the faults and doubts that the checks find into one ruling for each rule."""

from dataclasses import replace

from labirinto.autograder.judging.verdicts import Remark, Remarks, Ruling, fault, ruling
from labirinto.autograder.message import Message
from milhao.referee.faults import not_understood
from milhao.referee.quiz import Quiz
from milhao.referee.rules import QuizCheck, checks

# These rules break in a second game if the program forgets to reset a variable.
_SCORING = ("ten-questions", "wrong-answer", "stop-prizes", "full-prize")


def rulings_on(quiz: Quiz) -> tuple[Ruling, ...]:
    """A ruling for each rule. Those on scoring must hold in a second game too."""
    rulings = []
    for rule, check in checks(quiz.rules).items():
        remarks = list(check(quiz))
        # Questions that were never reached could break any rule.
        if quiz.lost_at and (rule.code != "runs" or len(quiz.questions) == 1):
            remarks.insert(0, not_understood(quiz.lost_at))
        if rule.code in _SCORING and not remarks:
            remarks += _in_second_game(quiz, check)
        if quiz.is_shuffled:
            remarks = list(map(_with_note_on_order, remarks))
        rulings.append(ruling(rule.code, remarks))
    return tuple(rulings)


def _in_second_game(quiz: Quiz, check: QuizCheck) -> Remarks:
    for verdict, found in check(quiz.second_game) if quiz.second_game else ():
        if verdict == "fail":
            message = Message("The first game is right, but not the second.") + found.message
            yield fault(replace(found, message=message, cause="second-game", explained_in=""))


def _with_note_on_order(remark: Remark) -> Remark:
    verdict, found = remark
    note = Message("The order changes with each game, so your answers may differ.")
    return Remark(verdict, replace(found, message=found.message + note)) if found.keys else remark
