"""Picking each proposition out of its screen."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from os.path import commonprefix

from labirinto.common.text import fold, one_line
from milhao.referee import screens
from milhao.topics import topics_in

_NOUN = r"(pergunta|quest[aã]o|proposi[cç][aã]o|afirma\w+|frase|rodada)"
_LABEL = re.compile(
    rf"^\W*({_NOUN} *(n[º°o.]* *)?\d+( *(de|/) *\d+)?|\d+[ªºa°]? *{_NOUN}"
    r"|\d+(/\d+)?[ªº°]?(?= ?[-–.):\]]))"
    r"( *[-–,]? *[(\[]?(valendo|vale)? *\d+ *(pontos|pts)[)\]]?)?[-–.):\]=*#> ]*",
    re.IGNORECASE,
)
_GAME_TALK = re.compile(
    r"\d ?(pontos|pts)\b|\b(valendo|acertou|parabens|premio|placar|pontuacao|bem.vind|boa sorte)"
    r"|\bcerta resposta|\bresposta (certa|correta)|\bmilh(ao|ionario)|\bdigite\b.*\b[cp]\b"
    r"|\bcert[oa]\b.*\berrad[oa]\b.*\bparar\b|^(\w++[^\w!]*+){1,4}!+$"
)


def texts_of(shown: Sequence[str], endings: Sequence[str]) -> list[str]:
    r"""The propositions, without the banner, the prompts and the score that come with them.

    A line is left out if it is on many screens, or speaks of the game:

    >>> texts_of(["Boa sorte!\n1) A JVM é uma IDE.\nC ou E?", "2) O JDK compila.\nC ou E?"], [""])
    ['A JVM é uma IDE.', 'O JDK compila.']
    """
    unlabelled = [list(map(_without_label, screen.split("\n"))) for screen in shown]
    counts = Counter(gist for lines in unlabelled for gist in set(map(screens.gist, lines)))
    repeated = {gist for gist, count in counts.items() if count > max(1, len(shown) / 3)}
    # Whatever follows the wrong answer too, such as an explanation, is about the question before.
    blocks = [
        _proposition(lines, repeated, set(map(_without_label, told.split("\n"))))
        for lines, told in zip(unlabelled, ["", *endings], strict=False)
    ]
    blocks[0] = _without_banner(blocks[0], max(map(len, blocks[1:]), default=1))
    return _without_prompt([" ".join(block) for block in blocks])


def _without_label(line: str) -> str:
    return _LABEL.sub("", one_line(line[:1000]).strip("|║│* "))


def _proposition(lines: list[str], repeated: set[str], about_previous: set[str]) -> list[str]:
    """The last run of lines that are this screen's own, and long enough for a sentence."""
    own = [
        line if screens.gist(line) not in repeated and line not in about_previous else ""
        for line in lines
    ]

    def is_prose(line: str) -> bool:
        return bool(re.search(r"[\w{}]", line)) and not _GAME_TALK.search(fold(line))

    runs = [list(run) for is_kept, run in groupby(own, is_prose) if is_kept]
    sentences = [run for run in runs if len(" ".join(run).split()) > 2]
    return sentences[-1] if sentences else [max(own, key=len) or max(lines, key=len)]


def _without_banner(block: list[str], most_lines: int) -> list[str]:
    block = block[-most_lines:]
    while len(block) > 1 and block[0].endswith((".", "!", ":")) and not topics_in(block[0]):
        block = block[1:]
    return block


def _without_prompt(texts: list[str]) -> list[str]:
    """The texts without an ending that all share, such as "(C/E/P):"."""
    shared = commonprefix([text[::-1] for text in texts])[::-1]  # noqa: RUF071
    prompt = shared[shared.find(" ") :] if " " in shared and len(set(texts)) > 2 else ""
    return [text.removesuffix(prompt) for text in texts]
