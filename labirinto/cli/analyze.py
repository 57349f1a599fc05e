"""`labirinto analyze`."""

from dataclasses import asdict
from textwrap import fill

import click

from labirinto.analysis.clues import clue_tip, unwarned
from labirinto.analysis.phrases import chance_words, difficulty_word, percent
from labirinto.analysis.report import Analysis, analyze
from labirinto.analysis.structure import WallWalk
from labirinto.cli.inputs import hint_options, open_maze
from labirinto.common.commands import Command, json_option
from labirinto.common.console import progress, say, say_json
from labirinto.common.errors import blaming
from labirinto.common.language import _, listing, ngettext, numeral
from labirinto.common.text import Styled, shorten
from labirinto.maze import Maze
from labirinto.narrator import story

Figure = tuple[str, str, str]  # what it is, its value, and what it means

_DEADLIEST = 5


@click.command("analyze", cls=Command, help=_("Work out a maze's odds and difficulty."))
@click.argument("name", metavar=_("MAZE"))
@json_option
@hint_options
def command(name: str, as_json: bool, **hints: str | None) -> None:
    maze = open_maze(name, hints)
    with blaming(name), progress(_("Analysing")):
        analysis = analyze(maze)
    if as_json:
        say_json(asdict(analysis))
        return
    sections = {
        shorten(maze.name or name, 78): _shape(analysis),
        _("Walking at random"): _walker(analysis, {n: _death(maze, n) for n in _worst(analysis)}),
        _("Walking with a plan"): _planners(analysis),
    }
    figures = [figure for section in sections.values() for figure in section]
    label_width, value_width = (max(len(figure[i]) for figure in figures) for i in (0, 1))
    for title, section in sections.items():
        say(Styled(title))
        for label, value, meaning in section:
            say(f"  {label:{label_width}}  {value:>{value_width}}  {meaning}")
    if hazards := unwarned(maze):
        say(Styled(_("Tip")))
        say(fill(clue_tip(hazards), 79, initial_indent="  ", subsequent_indent="  "))


def _shape(analysis: Analysis) -> list[Figure]:
    shortest = analysis.shortest_moves
    chokepoints = _("every win passes {numbers}").format(numbers=listing(analysis.chokepoints, 4))
    return [
        (_("Crossroads"), numeral(analysis.crossroads), _("joined to the start")),
        (_("Hazards"), numeral(analysis.hazards), _("places where the player dies")),
        (_("Dead ends"), numeral(analysis.dead_ends), _("the only way out is the way in")),
        (_("Loops"), numeral(analysis.loops), _("ways to walk in a circle")),
        (
            _("Shortest win"),
            "-" if shortest is None else numeral(shortest),
            _("the exit cannot be reached") if shortest is None else _("moves, with no wrong turn"),
        ),
        (
            _("Chokepoints"),
            numeral(len(analysis.chokepoints)),
            chokepoints if analysis.chokepoints else _("places that every win passes"),
        ),
    ]


def _worst(analysis: Analysis) -> list[int]:
    return sorted(analysis.hazard_shares, key=lambda n: -analysis.hazard_shares[n])[:_DEADLIEST]


def _death(maze: Maze, number: int) -> str:
    return shorten(story(maze, number)[-1], 44)


def _walker(analysis: Analysis, deaths: dict[int, str]) -> list[Figure]:
    moves, shares = analysis.expected_moves, analysis.hazard_shares
    figures = [
        (_("Wins"), chance_words(analysis.win_probability), _("of games, picking any direction")),
        (
            _("Difficulty"),
            difficulty_word(analysis.difficulty),
            _("easy from 1 win in 10, hard below 1 in 100"),
        ),
        (
            _("Game length"),
            "-" if moves is None else numeral(moves, 1),
            _("the game can never end") if moves is None else _("moves, on average"),
        ),
    ]
    for number, death in deaths.items():
        label = _("Dies at {number}").format(number=number)
        figures.append((label, chance_words(shares[number]), death))
    if others := [share for number, share in shares.items() if number not in deaths]:
        figures.append((_("Dies elsewhere"), chance_words(sum(others)), _("--json lists each")))
    return figures


def _planners(analysis: Analysis) -> list[Figure]:
    chance, margin = analysis.explorer_win_probability, analysis.explorer_margin
    explorer = _("wins, never retrying a passage")
    if not margin:
        value, accuracy = chance_words(chance), _("exact")
    else:
        value = percent(chance) if chance >= 0.001 else "< " + percent(0.001)
        accuracy = f"± {percent(max(margin, 0.001))}"
    return [
        (_("Explorer"), value, f"{explorer} ({accuracy})"),
        (_("Left hand"), *_wall_walk(analysis.left_hand)),
        (_("Right hand"), *_wall_walk(analysis.right_hand)),
    ]


def _wall_walk(walk: WallWalk) -> tuple[str, str]:
    if walk.fate == "circles":
        return _("circles"), _("following that wall, never gets out")
    meaning = ngettext(
        "following that wall, at {number} after {count} move",
        "following that wall, at {number} after {count} moves",
        walk.moves,
    ).format(number=walk.crossroads, count=numeral(walk.moves))
    return _("wins") if walk.fate == "exit" else _("dies"), meaning
