"""Predicting the lines that a walk will need, since a game is typed all at once."""

from collections.abc import Mapping, Sequence

from labirinto.referee.driving.keypad import BACK, Keypad, Path, TypedLines, read_menu
from labirinto.referee.driving.mentions import named_ways


class ScriptWriter:
    """Remembers the keys at each place, and the answers to the questions after each step.

    A wrong prediction does no harm: it only costs another game. Here a move was followed by
    Enter, so the writer expects that after other moves too, but not after a wall:

    >>> writer = ScriptWriter(keys={"N": "w", "S": "s", "L": "d"}, has_own_menus=False)
    >>> start = writer.keypad_at((), "Exits: w, s")
    >>> writer.note_answers(start, "N", ("",))
    >>> writer.script(start, ["L", "S"])
    ('d', 's', '')
    """

    def __init__(self, keys: Mapping[str, str], *, has_own_menus: bool) -> None:
        self._keys, self._has_own_menus = keys, has_own_menus
        self._keypads: dict[Path, Keypad] = {}
        self._answers: dict[tuple[Path, str], TypedLines] = {}
        # The latest answers after a move (True), and after any other step (False).
        self._latest: dict[bool, TypedLines] = {True: (), False: ()}

    def keypad_at(self, path: Path, screen: str, before: Keypad | None = None) -> Keypad:
        """The keys at the place that shows this screen. With no menu, the one before holds."""
        if self._has_own_menus:
            menu = read_menu(screen, path)
            self._keypads[path] = before._replace(path=path) if before and not menu.ways else menu
        elif path not in self._keypads:
            self._keypads[path] = Keypad(path, self._keys, named_ways(screen, self._keys) or BACK)
        return self._keypads[path]

    def note_answers(self, keypad: Keypad, step: str, answers: TypedLines) -> None:
        """Remember the lines that had to be typed after this step's key."""
        self._answers[keypad.path, step] = self._latest[step in keypad.ways] = answers

    def script(self, keypad: Keypad, steps: Sequence[str]) -> TypedLines:
        """The lines that these steps are likely to need, from the place that has this keypad."""
        lines: list[str] = []
        for step in steps:
            lines.append(keypad.keys.get(step, step))
            lines += self._answers.get((keypad.path, step), self._latest[step in keypad.ways])
            if step in keypad.ways:
                path = keypad.path_after(step)
                keypad = self._keypads.get(path) or Keypad(path, keypad.keys, BACK)
        return tuple(lines)
