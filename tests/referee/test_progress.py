"""How far a half-written program is, and what it is told."""

import json
import os
import random
from dataclasses import replace

import networkx as nx
import pytest

import labirinto
from labirinto.autograder.judging.slips import slips
from labirinto.referee import judge
from tests.autograder.running.helpers import needs_jdk
from tests.referee import half_written
from tests.referee.half_written import HalfWriter
from tests.referee.helpers import evidence, generated, mistyped, verdicts
from tests.support import ROOT, put, read, run

SEED = os.environ.get("PLANTING_SEED", "")  # another one cuts the programs elsewhere
STYLES = [
    pytest.param(name, marks=needs_jdk if name.startswith("java") else ())
    for name in vars(half_written)
    if name.startswith(("java_", "python_"))
]
UNFINISHED = ROOT.parent / "shared" / "hard-programs" / "unfinished"
DOCUMENT = generated(seed=5, crossroads=12, loops=1)
MAZE = read(DOCUMENT)


def write(style, maze, written, slip=None):
    ((name, lines),) = getattr(half_written, style)(HalfWriter(maze, written, slip)).items()
    return put(name, "\n".join(lines) + "\n")


def judged(program, maze=MAZE):
    return judge(program, maze=maze, min_crossroads=len(maze.graph))


def rooms(maze):
    return set(maze.graph) - maze.hazards() - {maze.exit}


def named_lines(judgement):
    return [at.text for rule in judgement.rules for found in rule.evidence for at in found.source]


@pytest.mark.parametrize("style", STYLES)
def test_a_program_cut_anywhere_has_the_right_progress(style, folder):
    rng = random.Random(f"{style} {SEED}")
    maze = read(generated(seed=rng.randrange(1000), crossroads=14, loops=1))
    written = {maze.start, *sorted(maze.graph)[: rng.randrange(len(maze.graph) - 1)]}
    judgement = judged(write(style, maze, written), maze)
    progress = judgement.maze_progress
    led_to = {there for here in written & rooms(maze) for there in maze.ways(here).values()}
    assert (progress.done, progress.wrong) == (written, set())
    assert set(progress.next) == led_to - written
    assert named_lines(judgement) == []
    (slip,) = slips(judgement.rules)
    assert "has no code yet" in str(slip.evidence.message)
    assert {"matches-maze", "enough-crossroads"} <= verdicts(judgement, "fail")
    assert slips(judgement.rules, "unsure") == ()


@pytest.mark.parametrize("style", ["python_ifs_with_else", "python_functions", "python_dictionary"])
@pytest.mark.parametrize("is_reachable", [True, False])
def test_a_wrong_number_in_a_half_written_program(style, is_reachable, folder):
    distance = nx.shortest_path_length(MAZE.graph, MAZE.start)
    gap = {number for number in MAZE.graph if distance[number] == 2}
    candidates = [n for n in sorted(rooms(MAZE) - gap) if (distance[n] < 2) == is_reachable]
    number = next(n for n in candidates if n != MAZE.start and len(MAZE.ways(n)) > 1)
    way = next(iter(MAZE.ways(number)))
    judgement = judged(write(style, MAZE, set(MAZE.graph) - gap, {(number, way): 99}))
    assert judgement.maze_progress.wrong == {number}
    assert judgement.maze_progress.unwritten == gap
    wrong, unwritten = (slip.evidence for slip in slips(judgement.rules))
    assert str(wrong.message).startswith(f"At {number}, {way} leads to 99; the maze says")
    assert bool(wrong.keys) == is_reachable
    assert "99" in wrong.source[0].text
    assert not unwritten.source


def test_the_terminal_and_the_json_begin_with_the_progress(folder):
    program = write("python_dictionary", MAZE, {MAZE.start})
    arguments = "judge", program, "--maze", put("meu.json", DOCUMENT)
    following = sorted(MAZE.ways(MAZE.start).values())
    assert run(*arguments).stdout.startswith("1 of 12 crossroads is done. Next: ")
    progress = json.loads(run(*arguments, "--json").stdout)["progress"]
    assert (progress["done"], progress["next"]) == ([MAZE.start], following)


def test_when_nothing_could_be_tested_the_status_is_2(folder):
    program = put("jogo.py", "import biblioteca_que_falta\ninput()\n")
    result = run("judge", program, "--maze", put("meu.json", DOCUMENT))
    assert result.exit_code == 2
    assert "nothing could be tested" in result.stdout
    assert "no fault" not in result.stdout
    assert "crossroads are done" not in result.stdout


def renumbered(maze):
    """The maze with other numbers, and those by the old ones."""
    new = dict(zip(sorted(maze.graph), sorted(maze.graph, reverse=True), strict=True))
    graph = nx.relabel_nodes(maze.graph, new)
    return replace(maze, graph=graph, start=new[maze.start], exit=new[maze.exit]), new


def test_a_program_with_the_old_numbers_is_told_so(folder):
    on_map, _new = renumbered(MAZE)
    program = write("python_dictionary", MAZE, MAZE.graph)
    assert judged(program).notes == ()
    judgement = judged(program, on_map)
    assert judgement.ok
    assert "numbers differ" in str(*judgement.notes)


def test_its_slips_are_told_in_its_own_numbers(folder):
    on_map, new = renumbered(MAZE)
    number, way = next(
        (n, way) for n in rooms(MAZE) for way, to in MAZE.ways(n).items() if to == MAZE.start
    )
    astray = min(rooms(MAZE) - {number, *MAZE.ways(number).values()})
    program = write("python_dictionary", MAZE, MAZE.graph, {(number, way): astray})
    judgement = judged(program, on_map)
    (slip,) = (slip.evidence for slip in slips(judgement.rules))
    assert str(slip.message) == f"At {number}, {way} leads to {astray}; the maze says {MAZE.start}."
    assert slip.source[0].text.startswith(f"{number}: ")
    assert judgement.maze_progress.wrong == {new[number]}
    assert slip.crossroads == (new[number],)
    assert judgement.trails[slip.keys][0] == on_map.start


def test_a_fault_of_the_maze_is_not_blamed_on_the_program(folder):
    way = next(iter(MAZE.ways(MAZE.start)))
    faulty = read(mistyped(DOCUMENT, (MAZE.start, way, None)))
    judgement = judged(write("python_dictionary", MAZE, MAZE.graph), faulty)
    assert (verdicts(judgement, "fail"), verdicts(judgement, "unsure")) == (set(), {"matches-maze"})
    assert "must be mended first" in str(evidence(judgement, "matches-maze")[0].message)
    assert judgement.progress is None


def test_a_maze_with_nothing_dug_is_not_compared(folder):
    empty = replace(MAZE, graph=nx.create_empty_copy(MAZE.graph))
    judgement = judged(write("python_dictionary", MAZE, MAZE.graph), empty)
    assert (verdicts(judgement, "fail"), verdicts(judgement, "unsure")) == (set(), {"matches-maze"})
    assert "Dig it first" in str(evidence(judgement, "matches-maze")[0].message)


@needs_jdk
@pytest.mark.skipif(not UNFINISHED.is_dir(), reason="needs ../shared")
@pytest.mark.parametrize(
    ("stage", "done", "following"),
    [("twelve-cases", 12, 19), ("twelve-with-default", 12, 3), ("one-case-missing", 56, 33)],
)
def test_the_shared_stages(stage, done, following):
    judgement = judge(UNFINISHED / stage, maze=labirinto.load(UNFINISHED / "meu.txt"))
    assert len(judgement.maze_progress.done) == done
    assert following in judgement.maze_progress.next
    assert named_lines(judgement) == []


def test_a_key_that_may_have_been_misjudged_gives_no_progress(folder):
    program = write("python_ifs_with_else", MAZE, MAZE.graph)
    put(program, program.read_text(encoding="utf-8").replace("d == 'N'", "d == 'cima!'"))
    judgement = judged(program)
    assert (judgement.progress, verdicts(judgement, "fail")) == (None, set())


def test_a_program_too_short_to_be_mapped_still_has_its_progress(folder):
    """It reads the key before its chain of `if`, and no written crossroads has a passage north."""
    passages = {1: {"L": 2}, 2: {"O": 1, "S": 3}, 3: {"N": 2, "L": 4}, 4: {"O": 3, "L": 5}}
    places = {str(number): ways for number, ways in (passages | {5: {"O": 4}}).items()}
    lines = ["sala = 1", "while True:", "    d = input(f'Sala {sala}. Direção (N, S, L, O): ')"]
    moves = (1, "L", 2), (2, "O", 1), (2, "S", 3), (4, "O", 3), (4, "L", 50)
    for index, (here, way, there) in enumerate(moves):
        lines += [f"    {'elif' if index else 'if'} (sala, d) == {here, way}: sala = {there}"]
    program = put("jogo.py", "\n".join([*lines, "    else: print('Parede')"]))
    progress = judged(program, read({"start": 1, "exit": 5, "crossroads": places})).maze_progress
    assert (progress.done, progress.wrong, progress.next) == ({1, 2}, {4}, (3,))


def far_room():
    """A plain crossroads that is no neighbour of the start, and has a plain neighbour."""
    far = rooms(MAZE) - {MAZE.start, *MAZE.ways(MAZE.start).values()}
    return next((at, to) for at in sorted(far) for to in MAZE.ways(at).values() if to in far)


@pytest.mark.parametrize("missing", [set(), {max(rooms(MAZE) - {MAZE.start})}])
def test_an_ending_behind_an_early_read_is_not_said_to_lack_code(missing, folder):
    written = set(MAZE.graph) - missing
    text = write("python_ifs_with_else", MAZE, written).read_text(encoding="utf-8")
    text = text.replace("d = input(", "print(").replace("True:\n", "True:\n    d = input('> ')\n")
    judgement = judged(put("jogo.py", text))
    assert (judgement.maze_progress.unwritten, judgement.notes) == (missing, ())
    assert set(named_lines(judgement)) == {"d = input('> ')"}


@needs_jdk
def test_a_missing_break_that_no_player_can_reach_yet(folder):
    far = rooms(MAZE) - {MAZE.start, *MAZE.ways(MAZE.start).values()}
    program = write("java_switch", MAZE, {MAZE.start, *far})
    before, case, after = program.read_text(encoding="utf-8").partition(f"case {min(far)}:")
    judgement = judged(put(program, before + case + after.replace("break;\n", "", 1)))
    assert judgement.maze_progress.wrong == {min(far)}
    wrong, _unwritten = slips(judgement.rules)
    assert "no `break`" in str(wrong.evidence.source[0].reason)


def test_a_program_made_to_start_elsewhere_is_not_taken_for_renumbered(folder):
    start, neighbour = far_room()
    text = write("python_ifs", MAZE, {MAZE.start, start, neighbour}).read_text(encoding="utf-8")
    judgement = judged(put("jogo.py", text.replace(f"sala = {MAZE.start}", f"sala = {start}", 1)))
    assert (judgement.notes, judgement.maze_progress.done) == ((), {MAZE.start, start, neighbour})
    moved, _unwritten = (str(slip.evidence.message) for slip in slips(judgement.rules))
    assert moved == f"The game starts at {start}; the maze says {MAZE.start}."
