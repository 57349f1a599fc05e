"""Moodle's categories as topics. A path is `$course$/top/a/b`, with `//` for a slash in a name."""

import re

from labirinto.common.language import _
from milhao.findings import Code
from milhao.formats.languages import in_one_language
from milhao.formats.markup import ENTITY, html_to_text, spell_entities
from milhao.formats.reading import Reading

# The category for propositions with no topic. "top" cannot be used, because Moodle would leave the
# questions in the previous category.
_NO_TOPIC = "Sem tópico"
_CONTEXT = re.compile(r"\$\w+\$")
_TAG_OPENING = re.compile(r"<(?!\s|/?(span|lang)\b)")  # Moodle strips all but language tags


def enter(reading: Reading, line: int, path: str, topic_before: str) -> str:
    """Read a category's path, and return its last name as the topic of the next questions."""
    name = _last_name(path)
    if not name and topic_before:
        message = _(
            "Moodle will keep these questions in the previous category. Give this category a name."
        )
        reading.report(line, Code.MOODLE_MISREADS, message)
    if _TAG_OPENING.search(name):
        message = _("Moodle cuts a category's name at <. Type &lt; instead.")
        reading.report(line, Code.MOODLE_MISREADS, message)
    if name == _NO_TOPIC:
        return ""
    name = in_one_language(name)
    return html_to_text(name).text if "multilang" in name and "<" in name else spell_entities(name)


def _last_name(path: str) -> str:
    names = [name.strip().replace("//", "/") for name in re.split("(?<!/)/(?!/)", path)]
    if _CONTEXT.fullmatch(names[0]):
        del names[0]
    if names[:1] == ["top"]:
        del names[0]
    return next(filter(None, reversed(names)), "")


def path_of(topic: str) -> str:
    """The path, on one line, of a category that Moodle shows as the topic."""
    name = ENTITY.sub(r"&amp;\1;", topic).replace("<", "&lt;").replace("\n", " ")
    # If the name would be mistaken for a special name or for a language block, write its first
    # character as an HTML entity.
    name = re.sub(rf"^(?=(top|{_NO_TOPIC})$).|\{{(?=\s*(?i:mlang))", _as_entity, name)
    gap = " " if name.startswith("/") else ""
    return f"$course$/top/{gap}{name.replace('/', '//') or _NO_TOPIC}"


def _as_entity(character: re.Match[str]) -> str:
    return f"&#{ord(character[0])};"
