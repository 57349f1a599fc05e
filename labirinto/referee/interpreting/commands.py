"""What a player may type besides the four directions."""

import re

from labirinto.common.text import fold
from labirinto.referee.driving.controls import nonsense
from labirinto.referee.driving.player import MazePlayer, Walk
from labirinto.referee.interpreting.survey import Survey

_EMPTY_LINE_IS_A_COMMAND = re.compile(
    r"(enter|vazi[ao]|em branco)\W+(para|pra)? ?(sai|desist|encerr)"
)
_UP_AND_DOWN = ("u", "d", "up", "down", "subir", "descer")


def invalid_lines(player: MazePlayer) -> Walk:
    """A letter, a word, a digit and an empty line, none of which is a command of the program."""
    screen = "\n".join([*player.menus, player.start.text, *player.controls.keys.values()])
    letter, digit = nonsense(screen, "kzjyxg").upper(), nonsense(screen, "798650")
    empty = () if _EMPTY_LINE_IS_A_COMMAND.search(fold(player.start.text)) else ("",)
    return (letter, letter.lower() * 3, digit, *empty)


def has_other_commands(survey: Survey) -> bool:
    """Whether the program has commands for taking items, or for going up and down."""
    player, keys = survey.player, survey.keys.values()
    if player.has_items:
        return True
    if player.controls.has_own_menus or all(map(str.isdecimal, keys)):
        return False
    verb = survey.keys["N"].rpartition(" ")[0]  # as in "go north"
    initials = {key.split()[-1][0].lower() for key in keys}
    stairs = [f"{verb} {word}".strip() for word in _UP_AND_DOWN if word[0] not in initials]
    # Where as many lines of nonsense do harm too, the harm shows no command.
    as_much_nonsense = invalid_lines(player)[:2] * 3
    return any(
        survey.survives(place, as_much_nonsense)
        and not all(survey.survives(place, (line,)) for line in stairs)
        for place in survey.machine.routes
    )
