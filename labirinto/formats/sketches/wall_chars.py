"""The characters that thin walls are drawn with, and a line of a drawing."""

from collections.abc import Container
from typing import NamedTuple

from labirinto.common.errors import InputError, point_at
from labirinto.formats.sketches.typos import Position
from labirinto.maze.compass import Direction

# For each direction, the box-drawing characters that have a stroke pointing that way.
ARMS: dict[Direction, set[str]] = {
    "N": set("│┃║╽╿└┗╚╘╙╰┘┛╝╛╜╯├┣╠╞╟┤┫╣╡╢┴┻╩╧╨┼╋╬╪╫╵╹"),
    "S": set("│┃║╽╿┌┏╔╒╓╭┐┓╗╕╖╮├┣╠╞╟┤┫╣╡╢┬┳╦╤╥┼╋╬╪╫╷╻"),
    "L": set("─━═╼╾┌┏╔╒╓╭└┗╚╘╙╰├┣╠╞╟┬┳╦╤╥┴┻╩╧╨┼╋╬╪╫╶╺"),
    "O": set("─━═╼╾┐┓╗╕╖╮┘┛╝╛╜╯┤┫╣╡╢┬┳╦╤╥┴┻╩╧╨┼╋╬╪╫╴╸"),
}
BOX = set[str]().union(*ARMS.values())
BARS = set("|¦!│┃║")
DASHES = set("-=_–—─━═")
JOINTS = BOX - DASHES - BARS
POSTS = "+oO*.:#·•"


class NumberedLine(NamedTuple):
    """A line of the file. `text` has its tabs expanded, and `typed` is the original."""

    number: int
    text: str
    typed: str

    def at(self, column: int) -> str:
        return self.text[column : column + 1] or " "

    def between(self, left: int, right: int) -> str:
        return self.text[left + 1 : right].ljust(right - left - 1)

    def columns(self, characters: Container[str]) -> list[int]:
        return [column for column, character in enumerate(self.text) if character in characters]

    def position(self, column: int) -> Position:
        return Position(self.number, column)

    def error(self, message: str, column: int) -> InputError:
        message = message.format(column=column + 1)
        return InputError(message, line=self.number, excerpt=point_at(self.text, column))


def numbered(art: list[str]) -> list[NumberedLine]:
    """The file's lines."""
    return [NumberedLine(number, text.expandtabs(), text) for number, text in enumerate(art, 1)]
