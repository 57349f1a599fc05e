"""Moodle's GIFT, both ways: `::title::[html]The text.{TRUE####The explanation.}`.

What is written follows Moodle's rules. What is read may break them in the usual ways; it is
then read as its author meant, with a warning that Moodle will not.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from labirinto.common.language import _
from labirinto.common.text import shorten
from milhao.bank import Bank, Proposition
from milhao.findings import Code
from milhao.formats import moodle, words
from milhao.formats.moodle import Option, Question
from milhao.formats.reading import Reading

_ESCAPES = {character: "\\" + character for character in "\\:#={}~"} | {"\n": "\\n"}
_ESCAPED = str.maketrans(_ESCAPES)
_ESCAPE = re.compile("|".join(map(re.escape, _ESCAPES.values())))
# While a question is cut up, each escape hides as a surrogate, which no decoded text holds.
_HIDDEN = {escape: chr(0xD800 + ord(character)) for character, escape in _ESCAPES.items()}
_REVEALED = {ord(_HIDDEN[escape]): character for character, escape in _ESCAPES.items()}

_CATEGORY = re.compile(r"\$CATEGORY ?:(.*)", re.IGNORECASE)
_FORMAT = re.compile(r"\[(html|markdown|plain|moodle)\]", re.IGNORECASE)
_BRACES = re.compile(r"\{([^{}]*+)\}")
_BRACES_ENDING_LINE = re.compile(_BRACES.pattern + "$", re.MULTILINE)
_OPTION = re.compile(r"([=~])\s*(?:%([-+\d.,]+)%)?([^=~#]*)#?([^=~]*)")
_MOODLE_KEYS = "T", "TRUE", "F", "FALSE"

Lines = list[tuple[int, str]]


def read(text: str) -> Reading | None:
    """The true/false questions in a text, if it is GIFT."""
    if not _looks_like_gift(text):
        return None
    reading, topic = Reading(), ""
    for block in _blocks(text):
        for line, source in _parts(block):
            if line != block[0][0]:
                message = _("Put a blank line above this one, or Moodle will join the two.")
                reading.report(line, Code.MOODLE_MISREADS, message)
            if category := _CATEGORY.match(source):
                topic = moodle.topic_of(category[1])
            else:
                _read_question(reading, line, topic, source)
    return reading


def _looks_like_gift(text: str) -> bool:
    marked = re.search(r"^[ \t]*(::|\$CATEGORY)", text, re.MULTILINE | re.IGNORECASE)
    insides = (braces[1] for braces in _BRACES.finditer(_hide_escapes(text)))
    return bool(marked) or any(map(_is_answer, insides))


def _hide_escapes(source: str) -> str:
    return _ESCAPE.sub(lambda escape: _HIDDEN[escape[0]], source)


def _is_answer(inside: str) -> bool:
    """Whether what stands between braces is an answer, and not a piece of Java."""
    return inside.lstrip().startswith(("=", "~", "#")) or _stated_truth(inside) is not None


def _stated_truth(inside: str) -> bool | None:
    return words.truth(inside.partition("#")[0])


def _blocks(text: str) -> Iterator[Lines]:
    """The numbered, trimmed lines between blank ones, without the comments."""
    lines = enumerate((line.strip() for line in text.split("\n")), start=1)
    kept = ((number, line) for number, line in lines if not line.startswith("//"))
    for is_filled, block in groupby(kept, key=lambda numbered: bool(numbered[1])):
        if is_filled:
            yield list(block)


def _parts(block: Lines) -> Iterator[tuple[int, str]]:
    """The block's categories and questions, with their lines. By the rules it holds just one."""
    for is_category, lines in groupby(block, key=lambda item: bool(_CATEGORY.match(item[1]))):
        if is_category:
            yield from lines
        else:
            yield from _questions(list(lines))


def _questions(lines: Lines) -> Iterator[tuple[int, str]]:
    source = _hide_escapes("\n".join(line for _number, line in lines))
    last_brace = source.rfind("{")
    ends = [
        braces.end()
        for braces in _BRACES_ENDING_LINE.finditer(source)
        if _is_answer(braces[1]) and braces.end() < last_brace
    ]
    start = index = 0
    for end in [*ends, len(source)]:
        yield lines[index][0], source[start:end]
        index += source.count("\n", start, end) + 1
        start = end + 1


def _read_question(reading: Reading, line: int, topic: str, source: str) -> None:
    source = _without_title(source)
    if "{" not in source and "}" not in source:
        reading.skipped += 1  # what Moodle calls a description
        return
    opening, closing = _answer_braces(source)
    if not 0 <= opening < closing:
        message = _(
            "A brace has no partner. The answer goes in braces, with no blank line inside; "
            "a brace in the text takes a backslash before it."
        )
        reading.report(line, Code.UNREADABLE_ANSWER, message)
        return
    inside = source[opening + 1 : closing]
    question = _question(_statement(source[:opening], source[closing + 1 :]), inside)
    if question is None:
        reading.skipped += 1
        return
    moodle.add_question(reading, line, topic, question)
    for message in _misreadings(source, inside):
        reading.report(line, Code.MOODLE_MISREADS, message)


def _without_title(source: str) -> str:
    _title, closed, rest = source[2:].partition("::")
    return rest.lstrip() if source.startswith("::") and closed else source


def _answer_braces(source: str) -> tuple[int, int]:
    """Where the answer opens and closes: at the first braces, unless those are unescaped code."""
    last = _BRACES.fullmatch(source, max(source.rfind("{"), 0))
    if last and _is_answer(last[1]):
        return last.start(), last.end() - 1
    return source.find("{"), source.find("}")


def _statement(before: str, after: str) -> str:
    if after.lstrip().startswith("//"):
        return before
    is_gap = before.strip() and any(character.isalnum() for character in after)
    return f"{before}_____{after}" if is_gap else before.rstrip() + after


def _question(statement: str, inside: str) -> Question | None:
    """The question, if it is a true/false one."""
    stated = _FORMAT.match(statement)
    inherited = stated[1] if stated else "moodle"

    def plain(source: str) -> str:
        source = source.strip()
        own = _FORMAT.match(source)
        text = source[own.end() if own else 0 :].translate(_REVEALED)
        return moodle.plain_text(text, own[1] if own else inherited)

    answers, _separator, general = inside.partition("####")
    if (truth := _stated_truth(answers)) is not None:
        _key, if_wrong, if_right, *_rest = *answers.split("#", 2), "", ""
        options = [
            Option(str(not truth), is_right=False, feedback=plain(if_wrong)),
            Option(str(truth), is_right=True, feedback=plain(if_right)),
        ]
    elif "~" in answers:
        options = [
            Option(plain(text), moodle.is_full_marks(weight) if weight else mark == "=", plain(why))
            for mark, weight, text, why in _OPTION.findall(answers)
        ]
    else:
        return None
    if not moodle.is_true_or_false(options):
        return None
    return Question(plain(statement), options, plain(general))


def _misreadings(source: str, inside: str) -> Iterator[str]:
    if source.count("{") + source.count("}") > 2:
        yield _(
            "Moodle takes the first braces for the answer. "
            "Put a backslash before each brace in the text."
        )
    key = inside.partition("#")[0].strip()
    if (truth := words.truth(key)) is not None and key not in _MOODLE_KEYS:
        message = _('Moodle takes "{key}" for a short answer. Type {proper} instead.')
        yield message.format(key=shorten(key), proper=str(truth).upper())


def write(bank: Bank) -> bytes:
    """The bank as GIFT, in its own order, with a category wherever the topic changes."""
    blocks: list[str] = []
    for topic, propositions in groupby(bank.propositions, key=lambda item: item.topic):
        if topic or blocks:
            blocks.append(f"$CATEGORY: {moodle.category_of(topic)}")
        blocks += map(_write_question, propositions)
    return ("\n\n".join(blocks) + "\n").encode()


def _write_question(proposition: Proposition) -> str:
    answer = "TRUE" if proposition.answer else "FALSE"
    if explanation := proposition.explanation.translate(_ESCAPED):
        # Feedback inherits the text's format, unless it seems to state its own.
        answer += f"####[plain]{explanation}" if explanation[0] == "[" else f"####{explanation}"
    return f"[plain]{proposition.text.translate(_ESCAPED)}{{{answer}}}"
