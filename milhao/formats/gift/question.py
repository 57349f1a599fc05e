"""One GIFT question, as its author meant it."""

import re
from typing import NamedTuple

from labirinto.common.language import _
from labirinto.common.text import shorten
from milhao.formats import moodle, vocabulary
from milhao.formats.gift import pieces
from milhao.formats.gift.escapes import reveal
from milhao.formats.markup import PlainText
from milhao.formats.moodle import Option, Question

FORMAT = re.compile(r"\[(html|markdown|plain|moodle)\]", re.IGNORECASE)
GENERAL_FEEDBACK = re.compile("####(?!#)")
OPTION = re.compile(r"([=~])\s*(?:%([-+\d.,]+)%)?([^=~#]*)#?([^=~]*)")

# These match an answer that lacks one brace, or that was typed in other brackets.
_KEY = "(?:[TVFCE]|TRUE|FALSE)"
_HALF_ANSWER = re.compile(rf"[.?!] ?\{{|\{{ ?{_KEY}\b|{_KEY}(?:#[^{{}}\n]{{0,999}}| )?\}}")
_IN_BRACKETS = re.compile(rf"[.?!] ?[(\[]{_KEY}[)\]]\n")


class UnreadableError(Exception):
    """The question's answer cannot be determined. The message says what to do."""


class Parts(NamedTuple):
    """A question's source, without its title: before, inside and after the answer's braces."""

    before: str
    inside: str
    after: str

    @property
    def key(self) -> str:
        """The answer as typed, without its feedback."""
        return self.inside.partition("#")[0].strip(" \t\n")

    @property
    def has_gap(self) -> bool:
        """Whether the braces stand for a missing word in the middle of the sentence."""
        is_comment = self.after.lstrip().startswith("//")
        return bool(self.before.strip()) and not is_comment and any(map(str.isalnum, self.after))

    @property
    def statement(self) -> str:
        if self.has_gap:
            return f"{self.before}_____{self.after}"
        is_comment = self.after.lstrip().startswith("//")
        return self.before if is_comment else self.before.rstrip() + self.after

    @property
    def asks(self) -> bool:
        """Whether the text asks for a short answer, as in "Which language came before C++?{C}"."""
        return self.has_gap or re.search(r"\?\s*(</\w+>\s*)*$", self.before[-40:]) is not None

    @property
    def truth(self) -> bool | None:
        """The answer as True or False, or None if it is not a true/false answer."""
        if self.key.upper() in ("C", "E") and not self.asks:
            return vocabulary.answer_key(self.key)
        return vocabulary.truth(self.key)


def split(source: str) -> Parts | None:
    """The parts of a question, or None for a paragraph with no braces."""
    _title, closed, rest = source[2:].partition("::")
    if source.startswith("::") and closed:
        source = rest.lstrip()
    if "{" not in source and "}" not in source:
        return None
    answers = pieces.answers(source)
    if answers and _holds_two_questions(source, answers):
        raise UnreadableError(
            _(
                "There seem to be two questions here. Give each its answer in braces, and put a "
                "blank line between them. If a brace is part of the text, put a backslash before "
                "it."
            )
        )
    opening, closing = answers[0].span() if answers else (source.find("{"), source.find("}") + 1)
    if not 0 <= opening < closing:
        raise UnreadableError(
            _(
                "A brace is unmatched. Put the answer in braces, with no blank line inside. If a "
                "brace is part of the text, put a backslash before it."
            )
        )
    return Parts(source[:opening], source[opening + 1 : closing - 1], source[closing:])


def _holds_two_questions(source: str, answers: list[re.Match[str]]) -> bool:
    if len(answers) == 1:
        before = source[: answers[0].start()]
        is_unpaired = before.count("{") != before.count("}")
        return bool(_IN_BRACKETS.search(before) or (is_unpaired and _HALF_ANSWER.search(before)))
    # A question of another kind may have several gaps; it is skipped anyway.
    offered = (word for answer in answers for word in re.split("[=~#%]", answer[1]))
    return any(word in ("C", "E") or vocabulary.resembles_truth(word) for word in offered)


def true_or_false(parts: Parts) -> Question | None:
    """The question, if it is a true/false one."""
    stated = FORMAT.match(parts.statement)
    inherited = stated[1] if stated else "moodle"

    def plain(source: str) -> PlainText:
        source = source.strip()
        own = FORMAT.match(source)
        text = reveal(source[own.end() if own else 0 :])
        return moodle.plain_text(text, own[1] if own else inherited)

    answers, general = [*GENERAL_FEEDBACK.split(parts.inside, maxsplit=1), ""][:2]
    if (truth := parts.truth) is not None:
        if_wrong, if_right = [*answers.split("#", 2), "", ""][1:3]
        options = [
            Option(str(not truth), is_right=False, feedback=plain(if_wrong)),
            Option(str(truth), is_right=True, feedback=plain(if_right)),
        ]
    elif _is_mistyped(parts):
        message = _('"{key}" is neither TRUE nor FALSE. If it is a short answer, put = before it.')
        raise UnreadableError(message.format(key=shorten(reveal(parts.key))))
    elif "~" in answers:
        options = [
            Option(
                plain(text).text,
                moodle.is_full_marks(weight) if weight else mark == "=",
                plain(why),
            )
            for mark, weight, text, why in OPTION.findall(answers)
        ]
    else:
        return None
    if not moodle.is_true_or_false(options):
        return None
    return Question(plain(parts.statement), options, plain(general))


def _is_mistyped(parts: Parts) -> bool:
    key = parts.key
    if "=" in key or "~" in key:
        return False
    if vocabulary.resembles_truth(key):
        return key.isupper() or not parts.asks
    # A single wrong letter, a doubled letter such as "VV", or both answers, as in "V/F".
    return not parts.asks and bool(re.fullmatch(r"[A-Z]|[TVF]\W?[TVF]", key))
