"""Splitting a screen into lines and clauses, and the Portuguese and English words to look for."""

import re
from functools import lru_cache

from labirinto.autograder.judging import prompts
from labirinto.autograder.judging.spelling import unspaced
from labirinto.common.text import fold

_CLAUSE_END = re.compile(r"[.!?;]+(?:\s|$)|\s\|\s|[()]")
_NUMBER = re.compile(r"\d{1,9}")
_WORD = re.compile(r"[^\W\d_]{2,}")
_WORD_OR_NUMBER = re.compile(r"[^\W\d_]+|\d{1,9}")

_UNLESS_DENIED = r"(?<!nao )(?<!not )(?<!quase )(?<!sem )(?<!nunca )(?<!jamais )\b"
_WON = re.compile(
    _UNLESS_DENIED + r"(vitori|venceu|vencedor|ganhou|parabens|escapou|victory|you w[io]n|congrat"
    r"|(achou|encontrou|alcancou|chegou) n?a saida(?! (errada|falsa))|conseguiu (sair|escapar))"
)
_LOST = re.compile(
    _UNLESS_DENIED + r"(derrota|(?<!se )perdeu|morreu|voce (foi |esta )?(derrotad|mort)[oa]"
    r"|you (lose|lost|died)|defeat)\b"
)
_HOPEFUL = re.compile(r"\b(saida|saiu|escap|livre|liberdade|conseguiu|sobreviv|salv|tesouro|exit)")
_PATH = re.compile(r"[:=]\W*(([nsloewad]+|norte|sul|leste|oeste|#)\b\W*)+$")
_ITEMS = re.compile(r"(?i)\b(get|take|pegar) [\"'<\[]|invent[oaá]r")
_REFUSAL = re.compile(r"invalid|incorret|errad|nao (pode|ha|existe|entendi|da|vale)|parede|cannot")


@lru_cache(maxsize=4096)
def lines(text: str) -> tuple[str, ...]:
    """The lines that are not blank, without case or accents. A drawing keeps its spaces."""
    shown = (_unspaced(line) for line in text.splitlines() if line.strip())
    return tuple(fold(line) if has_words(line) else line.rstrip() for line in shown)


def _unspaced(line: str) -> str:
    """A banner such as "V I T Ó R I A" as a word. "N S L O" stays as it is."""
    return line if set(filter(str.isalpha, line.upper())) <= set("NSLOEWAD") else unspaced(line)


@lru_cache(maxsize=4096)
def worded_lines(text: str) -> tuple[str, ...]:
    """The lines that have words, with # for each number."""
    return tuple(masked(line) for line in lines(text) if has_words(line))


@lru_cache(maxsize=4096)
def clauses(text: str) -> frozenset[str]:
    """The sentences and other parts that can come and go on their own, with # for each number."""
    parts = (part for line in lines(text) for part in _CLAUSE_END.split(masked(line)))
    return frozenset(part.strip() if has_words(part) else part for part in parts if part.strip())


def last_lines(screen: str, count: int = 2) -> str:
    """The end of the screen as it was printed, from its last lines that have words."""
    printed = screen.splitlines()
    worded = [index for index, line in enumerate(printed) if has_words(line)]
    return "\n".join(printed[min(worded[-count:], default=0) :])


def is_drawn(clause: str) -> bool:
    """Whether it is a piece of a picture, in which "xx" is no word."""
    return all(len(set(word)) == 1 for word in _WORD.findall(clause))


def words_of(text: str) -> set[str]:
    """The words of two letters or more, without case or accents."""
    return set(_WORD.findall(fold(text)))


def has_words(text: str) -> bool:
    return bool(_WORD.search(text))


def has_number(clause: str) -> bool:
    """Whether a clause, in which numbers are masked, had one."""
    return "#" in clause


def masked(text: str) -> str:
    return _NUMBER.sub("#", text)


def numbers(text: str) -> list[int]:
    return [int(digits) for digits in _NUMBER.findall(text)]


@lru_cache(maxsize=4096)
def labelled_numbers(text: str) -> dict[str, int]:
    """Each number, by the word before it: "Sala 7, passos: 3" has sala 7 and passos 3."""
    found = {}
    for line in lines(text):
        name = ""
        for token in _WORD_OR_NUMBER.findall(line):
            if token.isdecimal():
                found[name] = int(token)
                name += "#"
            else:
                name = token
    return found


def pause_key(text: str) -> str | None:
    """What to type if the text ends as "Press Enter to go on" does."""
    return prompts.pause_key("".join(worded_lines(text)[-1:]))


def is_same_reply(line: str, reply: str, other_line: str, other_reply: str) -> bool:
    """Whether two replies differ only in repeating the line that was typed."""
    typed = [fold(each).rpartition(" ")[2] for each in (line, other_line)]
    echoes = "|".join(re.escape(word[:length]) for word in typed for length in (None, 1))
    first, second = (
        re.sub(rf"(?i)\b({echoes})\b", "", "\n".join(lines(text))) for text in (reply, other_reply)
    )
    return first == second


def sounds_won(text: str) -> bool:
    said = " ".join(lines(text))
    return bool(_WON.search(said)) and not _LOST.search(said)


def sounds_lost(text: str) -> bool:
    said = " ".join(lines(text))
    return bool(_LOST.search(said)) and not _WON.search(said)


def is_surely_lost(text: str) -> bool:
    """Whether it sounds lost, with no hopeful word as in "The dragon died, and you are free"."""
    return sounds_lost(text) and not _HOPEFUL.search(fold(text))


def lists_moves(clause: str) -> bool:
    """Whether it ends as "Your path: N, N, L" does."""
    return bool(_PATH.search(clause))


def tells_of_items(text: str) -> bool:
    """Whether the text names a command for items, such as "pegar <item>", or an inventory."""
    return bool(_ITEMS.search(text))


def sounds_refused(text: str) -> bool:
    return bool(_REFUSAL.search(fold(text)))
