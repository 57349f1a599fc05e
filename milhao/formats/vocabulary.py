"""The words that people use for true, false and difficulty."""

from difflib import get_close_matches

from labirinto.common.language import _
from labirinto.common.text import fold, shorten
from milhao.bank import EASY, HARD, MEDIUM


def _meaning(true: str, false: str) -> dict[str, bool]:
    return dict.fromkeys(true.split(), True) | dict.fromkeys(false.split(), False)


_TRUTHS = _meaning(
    true="t true v verdadeiro verdadeira verdade verdadero verdadera cierto vrai vero wahr "
    "certo certa correto correta",
    false="f false falso falsa faux falsch errado errada incorreto incorreta",
)
# These words can also answer other kinds of question, as in "Which language came before C++? C". So
# they are accepted only when the question is known to be true/false.
_KEYS = _TRUTHS | _meaning(true="c 1 1.0 s sim si y yes", false="e 0 0.0 n nao no")

_DIFFICULTIES = {
    word: difficulty
    for difficulty, words in (
        (EASY, "1 facil baixa easy"),
        (MEDIUM, "2 medio media medium"),
        (HARD, "3 dificil alta hard"),
    )
    for word in words.split()
}


def truth(word: str) -> bool | None:
    """True or False for a word that can only mean one of them, and None for any other word."""
    return _TRUTHS.get(_bare(word))


def answer_key(word: str) -> bool | None:
    """Read the answer to a question that is known to be true/false, or return None.

    Unlike `truth`, this also accepts ambiguous words, such as "C", "1" and "sim".
    """
    return _KEYS.get(_bare(word))


def resembles_truth(word: str) -> bool:
    """Whether the word is a letter or two away from one that `truth` knows, as "TURE" is."""
    return bool(get_close_matches(_bare(word[:20]), _TRUTHS, n=1, cutoff=0.75))


def difficulty(word: str) -> int | None:
    """The level that the word or digit names."""
    return _DIFFICULTIES.get(_bare(word))


def why_unreadable(key: str) -> str:
    """The error message for an answer that `answer_key` does not recognise."""
    if not key.strip():
        return _("The answer is missing. Write V or F, C or E, true or false.")
    message = _(
        'The answer "{key}" is neither true nor false. Write V or F, C or E, true or false.'
    )
    return message.format(key=shorten(key))


def _bare(word: str) -> str:
    return fold(word).rstrip(".!").strip("()'\" ")
