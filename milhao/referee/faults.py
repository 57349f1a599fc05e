"""What can be wrong with the reply to one key."""

from collections.abc import Iterable
from dataclasses import replace

from labirinto.autograder.evidence import Evidence, Symptom, SymptomKind
from labirinto.autograder.judging.verdicts import Remark, Remarks, doubt, fault
from labirinto.autograder.message import Message, Value
from labirinto.autograder.running.errors import breakdown
from milhao.game import InvalidOptionException
from milhao.referee import screens
from milhao.referee.mentions import mentions
from milhao.referee.player import KeyReply, QuizPlayer, only_shows_again
from milhao.referee.prizes import PrizeReader
from milhao.referee.survey import AskedQuestion
from milhao.topics import topics_in

INVALID_OPTION = str(InvalidOptionException())
NOT_THROWN = "not-thrown"  # the cause when the message is only printed, so the game may go on
_REFUSAL = Message('"{message}", and the end of the program').format(message=INVALID_OPTION)


def evidence(
    message: Message, reply: KeyReply, expected: Message, kind: SymptomKind | None = None
) -> Evidence:
    """The reply as evidence. Replies that crash at the same line have the same cause."""
    shows_at_the_end = kind == "wrong-text" or (kind == "ends" and reply.outcome != "finished")
    turn = len(reply.keys) if shows_at_the_end else reply.turn
    symptom = Symptom(kind, turn) if kind else None
    cause = reply.game.error if kind == "ends" else ""
    return Evidence(message, reply.keys, (), reply.text, expected, symptom=symptom, cause=cause)


def check_ending(reply: KeyReply, prize: int, reader: PrizeReader) -> Remark | None:
    """The fault or doubt in a reply that should end the game with that prize."""
    expected, verdict = ending_with(prize), reader.pays(reply.result, prize)
    if reply.outcome == "waiting":
        return not_understood(reply)
    if stall := breakdown(reply.outcome):
        return fault(evidence(stall, reply, expected, "ends"))
    if not reply.ends_game:
        return fault(evidence(Message("The game does not end."), reply, expected, "goes-on"))
    if _is_refused(reply):
        message = Message("A valid key is taken for an invalid one.")
        return fault(evidence(message, reply, expected, "refused"))
    if _is_crash(reply, has_prize=verdict != "unsure"):
        return fault(evidence(Message("The program crashes."), reply, expected, "ends"))
    if verdict == "pass":
        return None
    if prize and not reply.result.strip():
        message = Message("The game ends without telling the prize.")
        return fault(replace(evidence(message, reply, expected, "wrong-text"), cause="no-result"))
    if verdict == "unsure":
        message = Message("The ending does not make the prize clear. See if it is the right one.")
        return doubt(replace(evidence(message, reply, expected), cause="unclear-prize"))
    found = evidence(Message("The game ends with the wrong prize."), reply, expected)
    paid = max(reader.possible_prizes(reply.result) - {prize}, default=0)
    outputs = enumerate(reply.game.outputs)
    told = [n for n, output in outputs if any(one.points == paid for one in mentions(output))]
    symptom = Symptom("wrong-prize", max([reply.turn, *told]), paid, prize)
    return fault(replace(found, symptom=symptom))


def check_wrong_answer(reply: KeyReply, reader: PrizeReader) -> Remark | None:
    """The fault or doubt in the reply to a wrong answer, which should end the game with nothing."""
    remark = check_ending(reply, 0, reader)
    if remark and (symptom := remark.evidence.symptom) and symptom.kind == "wrong-prize":
        symptom = replace(symptom, kind="keeps-points", turn=reply.turn)
        message = Message("After a wrong answer, the points are not set back to 0.")
        return fault(replace(remark.evidence, message=message, symptom=symptom))
    return remark


def _is_refused(reply: KeyReply) -> bool:
    """Whether it says "Opção inválida", other than in repeating the rules or a proposition."""
    earlier = "\n".join(reply.game.outputs[: reply.turn]).split("\n")
    lines = [line for line in reply.text.split("\n") if line not in earlier]
    return any(screens.says_invalid(line) and not topics_in(line) for line in lines)


def _is_crash(reply: KeyReply, *, has_prize: bool) -> bool:
    """Whether the program crashed by accident. Some throw an exception to tell the result."""
    has_result = has_prize or screens.mood(reply.text)
    return reply.outcome == "crashed" and (screens.is_accident(reply.game.error) or not has_result)


def check_refusal(reply: KeyReply) -> Remark | None:
    """The fault or doubt in the reply to an invalid letter, which should end the program."""
    expected, goes_on = _REFUSAL, reply.outcome == "question"
    if stall := breakdown(reply.outcome):
        return fault(evidence(stall, reply, expected, "ends"))
    if goes_on and only_shows_again(reply.game):
        message = Message("Buttons take no other letter. Try closing the window.")
        return doubt(evidence(message, reply, expected))
    if screens.says_invalid(reply.text):
        if goes_on or reply.outcome == "another-game":
            message = Message("The message is shown, but the program goes on.")
            found = evidence(message, reply, expected, "goes-on")
            return fault(found if reply.exceptions else replace(found, cause=NOT_THROWN))
        message = Message("The message is shown, but the program still waits for a key.")
        return None if reply.ends_game else doubt(evidence(message, reply, expected))
    if reply.outcome == "waiting" and reply.text.strip():
        return not_understood(reply)
    message = Message("An invalid letter does not give the message.")
    return fault(evidence(message, reply, expected, "goes-on" if goes_on else "wrong-text"))


def check_case(player: QuizPlayer, question: AskedQuestion) -> Remark | None:
    """The fault of a question at which a key in the other case is taken wrongly.

    That key should act as the key itself if the statement allows any case, and else as invalid.
    """
    invalid = player.press(question.keys, player.invalid_keys[0])
    for key in player.rules.keys:
        usual, reply = (player.press(question.keys, typed) for typed in (key, key.swapcase()))
        if player.rules.any_case and reply.effect != usual.effect:
            message = Message("A key does something else in lower case than in upper case.")
            expected = Message("the same as after {key}").format(key=key)
            return fault(evidence(message, reply, expected, "refused"))
        is_invalid = not (player.rules.key_for(key.swapcase()) or only_shows_again(invalid.game))
        if is_invalid and reply.effect != invalid.effect and check_refusal(reply):
            message = Message("A lower-case letter is accepted, but only capitals are valid.")
            return fault(evidence(message, reply, _REFUSAL, "accepted"))
    return None


def not_understood(reply: KeyReply) -> Remark:
    message = Message("The program asks something that the referee does not understand. Play it.")
    return doubt(Evidence(message, reply.keys, printed=reply.text))


def ending_with(prize: int) -> Message:
    if prize:
        return Message("the end of the game, with {prize} points").format(prize=prize)
    return Message("the end of the game, with no points")


def by_question(found: Iterable[tuple[AskedQuestion, Remark | None]]) -> Remarks:
    """Each remark at the first question that has it, with the numbers of the others.

    A slip in code that all questions share shows at many. Two questions that are not neighbours
    are likelier to have a slip each, so they are told apart.
    """
    groups: dict[Message, dict[int, Remark]] = {}
    remarks = {question.number: remark for question, remark in found}
    for number, remark in remarks.items():
        # A game that goes on by mistake has nowhere to go after the last question.
        before = remarks.get(number - 1) if number == len(remarks) else None
        if remark:
            alike = before if before and _goes_on(before) else remark
            groups.setdefault(alike.evidence.message, {})[number] = remark
    for group in groups.values():
        first, *others = group
        if len(others) == 1 and others[0] > first + 1 and group[first].verdict == "fail":
            yield from (_numbered(remark, number, []) for number, remark in group.items())
        else:
            yield _numbered(group[first], first, others)


def _goes_on(remark: Remark) -> bool:
    symptom = remark.evidence.symptom
    return symptom is not None and symptom.kind == "goes-on"


def _numbered(remark: Remark, first: int, others: list[int]) -> Remark:
    verdict, shown = remark
    if shown.explained_in:
        return remark
    message = Message("Question {number}: {fault}").format(number=first, fault=shown.message)
    if others:
        also = Message("Also at question {numbers}.", "Also at questions {numbers}.")
        message += also.format(count=len(others), numbers=_span(others))
    return Remark(verdict, replace(shown, message=message))


def _span(numbers: list[int]) -> Value:
    if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return Message("{first} to {last}").format(first=numbers[0], last=numbers[-1])
    return tuple(numbers)
