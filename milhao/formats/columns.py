"""Finding which column of a table holds what. There is no standard, so common names are tried."""

import re
from typing import NamedTuple

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.common.tables import Row, Table
from labirinto.common.text import fold, shorten

# Each pattern must match a whole column name. The likeliest patterns come first.
_TEXT = (
    r"(texto da )?(afirmacao|afirmativa|assertiva|proposicao|afirmacion|statement|proposition)",
    r"afirmacoes|afirmativas|assertivas|proposicoes",
    r"(enunciados?|comando|texto)( da (questao|pergunta))?|(question ?)?text",
    r"perguntas?|preguntas?|questao|questoes|questions?|frase|sentenca|item",
)
_EITHER_OR = r"(v|verdadeiro|c|certo|t|true) ?(ou |or |o |e )?(f|falso|e|errado|false)"
_ANSWER = (
    r"gabarito( oficial| definitivo)?",
    r"(resposta|alternativa|opcao|respuesta) ?(correta|certa|correcta)|correct ?(answer|option)",
    rf"correta|correto|correcta|correct|is ?true|((resposta|gabarito|answer) )?{_EITHER_OR}",
    r"respostas?|respuesta|answers?",
)
_TOPIC = r"topicos?|topic|temas?|assuntos?", r"categoria|category", r"conteudo|materia|disciplina"
_EXPLANATION = (
    r"(explicacao|explicacion|explanation|justificativa)( .*)?",
    r"(general ?)?feedback( geral)?|comentarios?",
)
_IF_RIGHT = (r"(feedback )?(se acertar|if right)",)
_IF_WRONG = (r"(feedback )?(se errar|if wrong)",)
_MARKS = (r"fraction|fracao",)
_DIFFICULTY = (r"(nivel de )?dificuldade|difficulty|nivel",)
_KIND = (r"tipo( d[ae])?( questao| pergunta)?|(question ?|q)?type",)
_OPTION = re.compile(
    r"(?:alt|alternativa|opcao|opcion|op|option|choice|resposta|answer|letra)? ?([a-h1-8])"
    r"|alternativas|opcoes|options|choices"
)
_BOXES = "c", "e", "f"
_NAMES_SHOWN = 12
TRUE_OR_FALSE = re.compile(rf"(.* )?({_EITHER_OR}|boolean|booleano)")


class Columns(NamedTuple):
    """The position of each column that is used, and of each option by its letter or number."""

    text: int
    answer: int
    topic: int | None
    explanation: int | None
    difficulty: int | None
    kind: int | None
    if_right: int | None
    if_wrong: int | None
    marks: int | None  # The answer's score, in a table that has one row for each option.
    options: dict[str, int]
    other_texts: list[int]  # other columns whose names suggest that they hold the statements


def plain_name(cell: str) -> str:
    """Reduce a column's name to plain words: 'Resposta_correta (V/F)' is 'resposta correta'."""
    return " ".join(re.findall(r"[^\W_]+", fold(cell[:80]).partition(" (")[0]))


def is_header(cells: list[str]) -> bool:
    """Whether a row names a column of statements and one of answers."""
    # A line of GIFT could contain these names by chance, and is never a header.
    if cells[0].startswith(("//", "::", "$category", "[plain]")) or "{" in "".join(cells):
        return False
    names = [plain_name(cell) for cell in cells]
    return bool(_matches(names, _TEXT) and _matches(names, _ANSWER))


def is_half_header(cells: list[str]) -> bool:
    """Whether a row of several cells names a column of statements or a column of answers."""
    return len(cells) > 1 and bool(_matches(list(map(plain_name, cells)), _TEXT + _ANSWER))


def missing_column(header: Row) -> InputError:
    """The error for a header that fails `is_header`."""
    if _matches(list(map(plain_name, header.cells)), _TEXT):
        message = _(
            'None of the columns {names} holds the answers. Name the column of answers "gabarito".'
        )
    else:
        message = _(
            "None of the columns {names} holds the statements. Name the column of statements "
            '"enunciado".'
        )
    return InputError(message.format(names=quoted(header.cells)), line=header.line)


def quoted(names: list[str]) -> str:
    """The first few names, for a message."""
    shown = [f'"{shorten(name)}"' for name in names if name]
    return ", ".join(shown[:_NAMES_SHOWN] + ["..."] * (len(shown) > _NAMES_SHOWN))


def find_columns(table: Table) -> Columns:
    """The columns of a table whose header passed `is_header`."""
    names = [plain_name(cell) for cell in table.header.cells]
    text, *others = _text_columns(table, names)
    topics = _matches(names, _TOPIC)
    if re.fullmatch(_TEXT[0], names[text]):
        # When another column holds the statements, "pergunta" is a heading that groups them.
        topics += [column for column in others if names[column] == "pergunta"]
    return Columns(
        text,
        _answer_column(table, names),
        next(iter(topics), None),
        next(iter(_matches(names, _EXPLANATION)), None),
        next(iter(_matches(names, _DIFFICULTY)), None),
        next(iter(_matches(names, _KIND)), None),
        next(iter(_matches(names, _IF_RIGHT)), None),
        next(iter(_matches(names, _IF_WRONG)), None),
        next(iter(_matches(names, _MARKS)), None),
        _option_columns(names),
        [column for column in others if column not in topics[:1]],
    )


def _text_columns(table: Table, names: list[str]) -> list[int]:
    """The columns that may hold the statements, the likeliest first."""
    named = _matches(names, _TEXT)
    # "Questão" is as often the question's number as its text.
    texts = [column for column in named if not _holds_numbers(table, column)] or named[:1]
    if re.fullmatch(_TEXT[0], names[texts[0]]):
        return texts
    # In public exams, "enunciado" says "Julgue o item a seguir", and "item" is the statement.
    return sorted(texts, key=lambda at: not (names[at] == "item" and _holds_sentences(table, at)))


def _option_columns(names: list[str]) -> dict[str, int]:
    options = {
        option[1] or name: column
        for column, name in enumerate(names)
        if (option := _OPTION.fullmatch(name))
    }
    # Without a column "A", the columns "C", "E" and "F" are not options. They are boxes to tick for
    # certo, errado and falso.
    return {label: at for label, at in options.items() if "a" in options or names[at] not in _BOXES}


def _matches(names: list[str], patterns: tuple[str, ...]) -> list[int]:
    return [
        column
        for pattern in patterns
        for column, name in enumerate(names)
        if re.fullmatch(pattern, name)
    ]


def _holds_numbers(table: Table, column: int) -> bool:
    return all(re.fullmatch(r"[Qq]?[\d .)-]*", row.cells[column]) for row in table.rows)


def _holds_sentences(table: Table, column: int) -> bool:
    cells = [row.cells[column] for row in table.rows if row.cells[column]]
    return sum(" " in cell and cell.endswith(".") for cell in cells) * 2 > len(cells)


def _answer_column(table: Table, names: list[str]) -> int:
    first, *rivals = next(filter(None, (_matches(names, (pattern,)) for pattern in _ANSWER)))
    if rivals:
        message = _(
            'Both "{first}" and "{second}" could hold the answers. Rename the column that does not.'
        )
        one, other = (shorten(table.header.cells[column]) for column in (first, rivals[0]))
        raise InputError(message.format(first=one, second=other), line=table.header.line)
    return first
