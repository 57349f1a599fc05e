"""Colours for the chance of winning from each crossroads."""

from math import floor, log10

import numpy as np
from matplotlib import colormaps

from labirinto.common.language import numeral
from labirinto.maze import Maze
from labirinto.views.diagram import style


class Heat:
    """The chance of winning from each crossroads, as a colour level from 0 to 1.

    The scale is linear, or logarithmic if some chance is below 10%.
    """

    def __init__(self, maze: Maze) -> None:
        from labirinto.analysis.walker import win_chances  # SciPy is slow to load

        chances = win_chances(maze.graph, maze.exit, maze.hazards())
        possible = {number: chance for number, chance in chances.items() if chance > 0}
        decades = -floor(log10(min(possible.values(), default=1)))
        if decades <= 1:
            self.levels = possible
            self.ticks = {level: f"{level:.0%}" for level in (0, 0.25, 0.5, 0.75, 1)}
        else:
            self.levels = {n: 1 + log10(chance) / decades for n, chance in possible.items()}
            powers = range(0, decades + 1, -(-decades // 4))
            self.ticks = {1 - power / decades: _power_of_ten(power) for power in powers}


def colours(levels: list[float]) -> np.ndarray:
    """The colour of each level."""
    return np.asarray(colormaps[style.HEAT](np.array(levels, dtype=float)))


def _power_of_ten(power: int) -> str:
    if power <= 5:
        return f"{numeral(10.0 ** (2 - power), max(0, power - 2))}%"
    return "10⁻" + str(power).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
