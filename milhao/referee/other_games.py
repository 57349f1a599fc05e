"""Noticing a program that was written for another statement, or another exercise."""

from dataclasses import replace

from labirinto.autograder.evidence import Evidence
from labirinto.autograder.message import Message
from labirinto.autograder.running.errors import NotPlayedError
from milhao.referee import screens
from milhao.referee.player import QuizPlayer, TypedLines

_USUAL_KEYS = "VFSNTCE012vfsntce"


def refuse_other_game(player: QuizPlayer, *questions: TypedLines) -> None:
    """Raise `NotPlayedError` if these questions, each given by its keys, take other answers."""
    keys, screen = questions[0], player.screen(questions[0])
    has_alternatives = all(screens.has_alternatives(player.screen(each)) for each in questions)
    if has_alternatives and "A" not in map(str.upper, player.rules.keys):
        message = Message("This seems to be a multiple-choice quiz, which is another exercise.")
        raise NotPlayedError(Evidence(message, keys, printed=screen))
    if player.other_buttons(keys):
        message = Message(
            "The questions have buttons, whose initials are not the statement's keys."
        )
        raise NotPlayedError(Evidence(message, keys, printed=screen, flags=("--keys",)))


def with_other_key(found: Evidence, player: QuizPlayer, keys: TypedLines) -> Evidence:
    """The evidence that no answer goes on after these lines, and the one key that does, if any."""
    replies = {key: player.press(keys, key) for key in _USUAL_KEYS if key not in player.rules.keys}
    going_on = [key for key, reply in replies.items() if reply.outcome == "question"]
    if len({key.upper() for key in going_on}) != 1:
        return found
    message = Message("The key {key} goes on: the program takes other keys.").format(
        key=going_on[0]
    )
    return replace(found, message=message, symptom=None, flags=("--keys",))
