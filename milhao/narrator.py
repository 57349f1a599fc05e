"""What the host says, always in Portuguese. It returns lines and prints none."""

from typing import NamedTuple

from labirinto.common.text import Styled, one_line, printable
from milhao.bank import Proposition, pool
from milhao.game import EXERCISE, Game, QuizRules


class Speech(NamedTuple):
    """Something that the host says. An aside is only for show, so only a terminal gets it."""

    parts: tuple[str | Styled, ...]
    is_aside: bool = False


def opening(rules: QuizRules, bank_name: str, fresh_seed: int | None) -> list[Speech]:
    """The lines before the first proposition, with the way to get a fresh draw again."""
    title = Styled("Jogo do milhão", "yellow"), f": {one_line(bank_name)}" if bank_name else ""
    repeat = _aside(f"Para repetir este sorteio, use --seed {fresh_seed}.")
    return [_aside(*title), _aside(_instructions(rules)), *([] if fresh_seed is None else [repeat])]


def prompt(rules: QuizRules) -> str:
    return "{true}, {false} ou {stop}? ".format(**rules.key_names)


def turn(game: Game) -> list[Speech]:
    """The next proposition and what is at stake, or else the result."""
    if game.is_over:
        return [_aside(), Speech((Styled(result(game)),))]
    return [_aside(), _stakes(game), _statement(game.proposition)]


def respond(game: Game, typed: str | None, *, explain: bool = False) -> tuple[Game, list[Speech]]:
    """The game after a typed line, None being the end of input, and the answer to it."""
    if typed == "":
        return game, []
    after = game.press(game.rules.stop if typed is None else typed)
    if after.stopped:
        return after, turn(after)
    reaction = [_aside(_verdict(after))]
    if explain or after.lost:
        why = explanation(game.proposition, was_right=not after.lost)
        reaction.append(Speech((why,), is_aside=not explain))
    return after, reaction + turn(after)


def explanation(proposition: Proposition, *, was_right: bool) -> str:
    """The answer and the reason for it."""
    # Not "errada", which would seem to take back the "Certa resposta!" just above.
    truth = "verdadeira" if proposition.answer else "falsa"
    feedback = proposition.if_right if was_right else proposition.if_wrong
    sentences = f"A proposição é {truth}.", feedback, proposition.explanation
    # A text of several lines may be code, so it does not share a line with another text.
    separator = "\n" if any("\n" in text for text in sentences) else " "
    return _as_typed(separator.join(filter(None, sentences)))


def other_questions() -> Speech:
    """The tip after a game that was not shuffled, from a bank that has more to ask."""
    return _aside("Para jogar com outras proposições, acrescente --shuffle ao comando.")


def result(game: Game) -> str:
    """The last line of every game."""
    return f"Você ganhou {_points(game.points)}." if game.points else "Você não pontuou."


def _points(count: int) -> str:
    return "1 ponto" if count == 1 else f"{count} pontos"


def _instructions(rules: QuizRules) -> str:
    true, false, stop = rules.keys
    yes, no = ("certa", "errada") if rules.answers == EXERCISE.answers else ("verdadeira", "falsa")
    case = ", em maiúscula," if "".join(rules.keys).isupper() and not rules.any_case else ""
    return f"Digite {true} ({yes}), {false} ({no}) ou {stop} (parar){case} e tecle Enter."


def _aside(*parts: str | Styled) -> Speech:
    return Speech(parts, is_aside=True)


def _as_typed(text: str) -> str:
    """A bank's text keeps its lines and spaces, since they may be part of a piece of Java."""
    return printable(text.expandtabs(4))


def _statement(proposition: Proposition) -> Speech:
    """The game's own propositions mark code with backticks. In others, one may be the subject."""
    text = _as_typed(proposition.text)
    is_marked = "`" in text and any(text == own.text for own in pool().propositions)
    pieces = text.split("`") if is_marked else [text]
    return Speech(
        tuple(Styled(piece, "yellow") if at % 2 else piece for at, piece in enumerate(pieces))
    )


def _stakes(game: Game) -> Speech:
    number = game.right_answers + 1
    return _aside(
        Styled(f"Proposição {number} de {game.rules.rounds}", "cyan"),
        " | Errar: 0 | Parar: ",
        Styled(str(game.points), "yellow"),
        " | Acertar: ",
        Styled(_points(game.rules.prize_after(number)), "green"),
    )


def _verdict(game: Game) -> Styled:
    if game.lost:
        return Styled("Que pena, você errou!", "red")
    return Styled("Você acertou todas!" if game.is_over else "Certa resposta!", "green")
