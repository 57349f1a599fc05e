"""The keyboard of a person at a terminal, who may walk with the arrow keys."""

import sys
from collections.abc import Mapping
from functools import partial

from prompt_toolkit import PromptSession
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output import create_output


def read_line(prompt: str, shortcuts: Mapping[str, str]) -> str | None:
    """The next line typed, or None at the end of input.

    On an empty line, each key in `shortcuts` types its word and presses Enter.
    """
    bindings = KeyBindings()
    session: PromptSession[str] = PromptSession(
        prompt, key_bindings=bindings, output=create_output(sys.stderr)
    )
    is_line_empty = Condition(lambda: not session.default_buffer.text)
    for key, word in shortcuts.items():
        bindings.add(key, filter=is_line_empty)(partial(_enter, word))
    try:
        return session.prompt().strip()
    except EOFError:
        return None


def _enter(word: str, event: KeyPressEvent) -> None:
    event.current_buffer.insert_text(word)
    event.current_buffer.validate_and_handle()
