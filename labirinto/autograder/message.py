"""A sentence that is kept as data, and translated only when it is shown."""

from dataclasses import dataclass, field, replace
from typing import cast

from labirinto.common.language import listing, translate


@dataclass(frozen=True)
class Message:
    """An English template and the values for its fields. `str` gives the reader's words.

    >>> str(Message("At {number}, only {ways} work.").format(number=7, ways=("N", "S")))
    'At 7, only N and S work.'
    >>> str(Message("{count} move.", "{count} moves.").format(count=2) + Message("Well done."))
    '2 moves. Well done.'
    """

    template: str
    plural: str = ""  # the template when the value `count` is not 1
    values: "dict[str, Value]" = field(default_factory=dict, hash=False)

    def format(self, **values: "Value") -> "Message":
        """The message with its values. A tuple is shown as a list: "3, 7 and 9"."""
        return replace(self, values=values)

    def __add__(self, other: "Message") -> "Message":
        return replace(_TWO_SENTENCES, values={"first": self, "second": other})

    def __str__(self) -> str:
        template = translate(self.template, self.plural, cast("int", self.values.get("count", 1)))
        values = self.values.items()
        return template.format(**{k: listing(v) if isinstance(v, tuple) else v for k, v in values})


Value = str | int | Message | tuple[str | int | Message, ...]
Text = Message | str  # for a stored field; a plain string is shown as it is, in any language

_TWO_SENTENCES = Message(template="{first} {second}")


def verbatim(text: str) -> Message:
    """A text that is not ours to translate, such as a line of Java."""
    return Message(template="{text}", values={"text": text})
