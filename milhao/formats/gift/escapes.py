"""GIFT's backslash escapes. During parsing, each one is replaced by a surrogate character."""

import re

_ESCAPES = {character: "\\" + character for character in "\\:#={}~"} | {"\n": "\\n"}
_ESCAPED = str.maketrans(_ESCAPES)
_ESCAPE = re.compile("|".join(map(re.escape, _ESCAPES.values())))
# Surrogates never occur in decoded text, so they cannot be confused with real characters.
_HIDDEN = {escape: chr(0xD800 + ord(character)) for character, escape in _ESCAPES.items()}
_REVEALED = {ord(_HIDDEN[escape]): character for character, escape in _ESCAPES.items()}


def escape(text: str) -> str:
    """Escape GIFT's special characters and line breaks."""
    return text.translate(_ESCAPED)


def hide(source: str) -> str:
    """Replace each escape with its surrogate, so that it is not mistaken for GIFT syntax."""
    return _ESCAPE.sub(lambda found: _HIDDEN[found[0]], source)


def reveal(source: str) -> str:
    """Turn the surrogates that `hide` left into the characters that were escaped."""
    return source.translate(_REVEALED)


# In a category, Moodle undoes the doubled backslash and garbles every other escape.


def escape_category(path: str) -> str:
    """Escape the backslashes in a category's path."""
    return path.replace("\\", "\\\\")


def unescape_category(source: str) -> str:
    """Undo `escape_category`."""
    return source.replace("\\\\", "\\")


def garbles_category(source: str) -> bool:
    """Whether the path contains an escape that Moodle would garble."""
    return any(found != "\\\\" for found in _ESCAPE.findall(source))
