import random
from dataclasses import replace
from functools import cache
from itertools import product
from math import prod
from statistics import median

import pytest
from hypothesis import given
from hypothesis import strategies as st

import labirinto
from labirinto.analysis.routes import reach
from labirinto.files import encode
from labirinto.layout import lay_out, with_layout
from labirinto.layout.positions import collisions, extent, shortened
from tests.support import (
    BACK,
    REAL_MAZES,
    STEP,
    codes,
    collisions_by_painting,
    documents,
    linked,
    needs_real_mazes,
    read,
)


@given(documents(side=12))
def test_no_false_direction_crossing_or_overlap(document):
    passages = read(document).passages()
    assert collisions_by_painting(passages, lay_out(passages)) == 0


@st.composite
def tangles(draw, size):
    """Any two-sided passages at all among a few crossroads, drawable or not."""
    random = draw(st.randoms(use_true_random=True))
    passages = {number: {} for number in range(size)}
    for _attempt in range(random.randint(size, 3 * size)):
        (here, there), way = random.sample(range(size), 2), random.choice("LS")
        if way not in passages[here] and BACK[way] not in passages[there]:
            passages[here][way], passages[there][BACK[way]] = there, here
    return passages


@cache
def placings(count):
    """Every way to give that many crossroads a coordinate each, from 0 up and with no gap."""
    every = product(range(count), repeat=count)
    return [values for values in every if len(set(values)) == max(values) + 1]


def true_drawings(passages):
    """Every placing on a small board in which all directions are true, by brute force."""

    def axis(index):
        for values in placings(len(passages)):
            if all(
                (values[b] > values[a]) - (values[b] < values[a]) == STEP[way][index]
                for a, ways in passages.items()
                for way, b in ways.items()
            ):
                yield values

    for xs, ys in product(axis(0), axis(1)):
        yield dict(enumerate(zip(xs, ys, strict=True)))


def geometry(passages):
    document = {"start": 0, "exit": 1, "crossroads": {str(n): w for n, w in passages.items()}}
    return set(codes(read(document))) & {"impossible-geometry", "passages-cross"}


@given(tangles(5))
def test_impossible_geometry_is_what_brute_force_cannot_draw(passages):
    drawable = next(true_drawings(passages), None) is not None
    assert ("impossible-geometry" in geometry(passages)) != drawable
    assert len(set(lay_out(passages).values())) == len(passages)


@st.composite
def scribbles(draw):
    """Passages between random cells, true to their directions but free to cross."""
    random = draw(st.randoms(use_true_random=True))
    cells = dict(enumerate(random.sample(list(product(range(6), repeat=2)), 22)))
    passages = {number: {} for number in cells}
    for (a, (x, y)), (b, (to_x, to_y)) in random.sample(
        list(product(cells.items(), repeat=2)), 400
    ):
        way = "L" if y == to_y and x < to_x else "S" if x == to_x and y < to_y else None
        if way and way not in passages[a] and BACK[way] not in passages[b]:
            passages[a][way], passages[b][BACK[way]] = b, a
    return passages, cells


@given(scribbles())
def test_collisions_are_those_that_painting_finds(scribble):
    assert any(collisions(*scribble)) == (collisions_by_painting(*scribble) > 0)


@given(scribbles())
def test_the_layout_crosses_exactly_when_check_says_it_must(scribble):
    passages, _cells = scribble
    crossed = collisions_by_painting(passages, lay_out(passages)) > 0
    assert geometry(passages) == ({"passages-cross"} if crossed else set())


def test_a_figure_of_eight_crosses_in_every_drawing():
    eight = linked("0 L 1", "1 S 2", "2 L 3", "3 N 4", "4 O 5", "5 N 0", start=0, exit=1)
    passages = dict(sorted(read(eight).passages().items()))
    assert all(collisions_by_painting(passages, cells) for cells in true_drawings(passages))
    assert geometry(passages) == {"passages-cross"}


def test_fresh_positions_leave_the_old_grid_behind():
    maze = with_layout(read(linked("1 L 2")))
    roomy = replace(maze, source=replace(maze.source, size=(9, 9)))
    assert encode(with_layout(roomy), ".txt") == encode(maze, ".txt") != encode(roomy, ".txt")


def test_a_long_spiral_needs_no_recursion():
    passages = read(linked(*(f"{n} {'NLSO'[n % 4]} {n + 1}" for n in range(1500)))).passages()
    assert collisions_by_painting(passages, lay_out(passages)) == 0


def test_mazes_that_fill_a_grid_come_out_compact():
    ratios = []
    for seed in range(9):
        maze = labirinto.generate(200, seed=seed, loops=20)
        ratios.append(prod(extent(lay_out(maze.passages()))) / prod(extent(maze.positions())))
    assert median(ratios) <= 2.5  # it is 2.2, and 9.2 without compaction


@needs_real_mazes
def test_micromouse_mazes_come_out_compact():
    ratios = []
    for file in sorted(REAL_MAZES.glob("micromouse/*")):
        maze = labirinto.load(file)
        passages, at = maze.passages(), maze.positions()
        joined = list(reach(maze.graph, maze.start))
        new = dict(zip(joined, random.Random(1).sample(joined, len(joined)), strict=True))
        shuffled = {new[n]: {way: new[to] for way, to in passages[n].items()} for n in joined}
        cells = lay_out(shuffled)
        assert collisions_by_painting(shuffled, cells) == 0
        (w, h), (old_w, old_h) = extent(cells), extent(shortened({n: at[n] for n in joined}, 99))
        ratios.append(w * h / (old_w * old_h))
    print(f"median area ratio {median(ratios):.2f}, worst {max(ratios):.2f}")
    assert median(ratios) <= 1.575
    assert max(ratios) <= 4.105


@pytest.mark.parametrize("gap", [1, 3])
def test_shortening_keeps_the_order(gap):
    cells = {1: (-5, 7), 2: (50_000, 7), 3: (50_001, 8)}
    assert shortened(cells, gap) == {1: (0, 0), 2: (gap, 0), 3: (gap + 1, 1)}
