import io
import os
import subprocess
import sys
from itertools import combinations, pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from matplotlib import colormaps
from matplotlib.colors import to_rgb
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

import labirinto
from labirinto.formats.signature import is_signed
from labirinto.views.diagram import style
from labirinto.views.diagram.files import render, to_png
from labirinto.views.diagram.sheet import compose
from tests.support import ROOT, STEP, cistern, documents, linked, put, read, run, without_positions

DRAW_IN_EACH_FORMAT = """
from labirinto.cli import main
for suffix in "png", "svg", "pdf":
    main(["draw", "facil", "--heat", "-o", f"own.{suffix}"], standalone_mode=False)
"""


class Picture:
    def __init__(self, maze, **options):
        self.page, self.plan, self.notes = compose(maze, **options)
        self.pixels = np.asarray(Image.open(io.BytesIO(to_png(self.page)))) / 255

    def has(self, colour, number, dx=0.0, dy=0.0):
        """Whether the colour is at that offset, in cells, from the crossroads."""
        (x, y), cell = self.plan.point(number), self.plan.cell
        pixel = self.pixels[int(y + dy * cell), int(x + dx * cell)]
        return np.allclose(pixel, to_rgb(colour), atol=0.02)

    def patch(self, number, half):
        """The pixels within that many cells of the crossroads."""
        (x, y), reach = self.plan.point(number), half * self.plan.cell
        return self.pixels[round(y - reach) : round(y + reach), round(x - reach) : round(x + reach)]

    def place(self, words):
        """Where that text stands."""
        return self.page.axes[0].texts[self.words.index(words)].get_position()

    @property
    def words(self):
        return [text.get_text() for text in self.page.axes[0].texts]


@settings(max_examples=12)
@given(documents())
def test_each_side_of_a_crossroads_shows_floor_or_wall_as_the_maze_says(document):
    maze = read(document)
    picture = Picture(maze)
    for number, ways in maze.passages().items():
        for way, (dx, dy) in STEP.items():
            assert picture.has(style.FLOOR if way in ways else style.WALL, number, dx / 2, dy / 2)


def shape_of(ink):
    """The inked part of a picture, at a standard size."""
    image = Image.fromarray(ink.astype(np.uint8) * 255)
    return np.asarray(image.crop(image.getbbox()).resize((48, 24)), dtype=float)


def test_every_number_reads_as_itself():
    """Each is nearer to what Pillow writes for it than to what it writes for any other."""
    font, written = ImageFont.truetype(findfont("DejaVu Sans:bold"), 60), {}
    for number in range(100):
        sheet = Image.new("L", (120, 90))
        ImageDraw.Draw(sheet).text((5, 5), str(number), 255, font)
        written[number] = shape_of(np.asarray(sheet) > 127)
    numbers = [1, 7, 10, 23, 32, 45, 67, 89, 98, 6]
    passages = (f"{a} L {b}" for a, b in pairwise(numbers))
    picture = Picture(read(linked(*passages, start=23, exit=45, hazards=[6])))
    for number in numbers:
        shade = picture.patch(number, 0.25).min(axis=2)
        seen = shape_of(shade > 0.6 if number in (23, 45, 6) else shade < 0.6)  # light on a badge
        assert min(written, key=lambda n: np.abs(written[n] - seen).sum()) == number


def test_the_compass_has_north_up_and_leste_to_the_right():
    picture = Picture(read(cistern()))
    north, south, east, west = map(picture.place, "NSLO")
    assert west[0] < north[0] == south[0] < east[0]
    assert north[1] < east[1] == west[1] < south[1]  # rows grow downward
    assert picture.page.axes[0].yaxis_inverted()


def test_the_outer_wall_goes_all_the_way_round_the_rock():
    picture = Picture(read(cistern()))
    assert picture.has(style.ROCK, 1, dy=1)
    for along in np.linspace(0, 1, 25):
        for dx, dy in (-0.5, along), (3.5, along), (3 * along, -0.5), (3 * along, 1.5):
            assert picture.has(style.WALL, 1, dx, dy)


def test_under_heat_the_exit_is_chequered_and_the_start_has_a_rim():
    picture = Picture(read(cistern()), heat=True)
    edge = [picture.has(style.INK, 5, dx=0.113 * step, dy=-0.34) for step in range(-3, 4)]
    assert edge == [True, False] * 3 + [True]
    assert not picture.has(style.INK, 4, dx=0.34, dy=-0.34)
    assert picture.has(style.PAPER, 1, dy=0.372)


def test_badges_routes_and_legend():
    picture = Picture(read(cistern()), solution=True)
    for number, colour in (1, style.START.colour), (5, style.EXIT.colour), (3, style.HAZARD.colour):
        assert picture.has(colour, number, dy=0.27)
    assert picture.has(style.SOLUTION, 2, dy=0.5)
    assert picture.has(style.FLOOR, 2, dx=0.5)
    assert {"O poço", "Start", "Exit", "Hazard", "Shortest way (3 moves)", *"NSLO"} <= {
        *picture.words
    }
    assert Picture(read(cistern()), trail=[1, 2, 3]).has(style.TRAIL, 2, dx=0.5)


def test_heat_gets_lighter_towards_the_exit():
    picture = Picture(read(cistern()), heat=True)
    (x, y), (x_after, y_after) = picture.plan.point(2), picture.plan.point(4)
    lift = int(0.28 * picture.plan.cell)
    assert (
        picture.pixels[int(y) - lift, int(x), 1]
        < picture.pixels[int(y_after) - lift, int(x_after), 1]
    )
    assert {"0%", "50%", "100%"} <= set(picture.words)


def risky_corridor(length):
    """A hazard beside each step, so that the chance of winning falls away from the exit."""
    passages = [f"{n} {way} {n + by}" for n in range(length) for way, by in (("L", 1), ("S", 100))]
    return read(linked(*passages, start=0, exit=length, hazards=range(100, 100 + length)))


@pytest.mark.parametrize(
    ("maze", "labels"),
    [
        (read(cistern()), ["0%", "25%", "50%", "75%", "100%"]),
        (risky_corridor(6), ["0.1%", "1%", "10%", "100%"]),
        (risky_corridor(18), ["10⁻⁸", "10⁻⁶", "0.01%", "1%", "100%"]),
    ],
)
def test_each_label_of_the_heat_scale_stands_under_its_colour(maze, labels):
    picture = Picture(maze, heat=True)
    assert {words for words in picture.words if "%" in words or "⁻" in words} == {*labels}
    for level, label in zip(np.linspace(0, 1, len(labels)), labels, strict=True):
        x, y = picture.place(label)
        pixel = picture.pixels[int(y) - 27, int(x)]
        assert pixel == pytest.approx(colormaps[style.HEAT](level)[:3], abs=0.06)


def test_in_black_and_white_the_badges_differ_in_shape():
    picture, angles = Picture(read(cistern())), np.linspace(0, 2 * np.pi, 80, endpoint=False)

    def points(badge, number, radius):
        inked = [
            picture.has(badge.colour, number, radius * np.sin(a), radius * np.cos(a))
            for a in angles
        ]
        return np.count_nonzero(np.diff(inked + inked[:1])) // 2

    assert points(style.START, 1, 0.36) == points(style.START, 1, 0.41) == 0
    assert points(style.EXIT, 5, 0.41) == 4
    assert points(style.HAZARD, 3, 0.36) == 10


def test_no_passage_of_a_large_maze_is_left_out():
    maze = labirinto.generate(700, seed=1)
    picture = Picture(maze)
    for number, ways in maze.passages().items():
        assert picture.has(style.FLOOR if "L" in ways else style.WALL, number, dx=0.5)
        assert picture.has(style.FLOOR if "S" in ways else style.WALL, number, dy=0.5)


def test_a_sparse_maze_loses_its_empty_rows_and_columns():
    document = linked(*(f"{n} {'LS'[n % 2]} {n + 1}" for n in range(100)))
    for number, place in document["crossroads"].items():
        place["at"] = [(int(number) + 1) // 2 * 3, int(number) // 2 * 3]
    plan = compose(read(document)).floor_plan
    assert plan.size == pytest.approx((51 * plan.cell,) * 2, abs=plan.cell / 2)


def test_a_trail_through_a_missing_crossroads_is_refused_by_number():
    with pytest.raises(labirinto.InputError, match="no crossroads 999"):
        labirinto.draw(read(cistern()), trail=[1, 999])


@pytest.mark.parametrize("bare", [False, True])
def test_a_faulty_maze_is_drawn_with_its_faults(bare):
    document = cistern() | {"exit": 9}
    document["crossroads"]["4"]["N"] = 1
    picture = Picture(
        read(without_positions(document) if bare else document), solution=True, heat=True
    )
    assert picture.has(style.FAULT, 4, dx=-0.41)
    assert any("Did you mean 2?" in line for line in picture.words)
    assert len(picture.notes) == 2


@pytest.mark.parametrize("first", [0, 990, 10**14])
def test_numbers_of_any_length_stay_inside_their_cells(first):
    maze = read(
        linked(*(f"{first + n} L {first + n + 1}" for n in range(12)), start=first, exit=first + 12)
    )
    picture = Picture(maze)
    (x, y), cell = picture.plan.point(first + 11), picture.plan.cell
    patch = picture.pixels[
        int(y - 0.35 * cell) : int(y + 0.35 * cell), int(x - cell / 2) : int(x + cell / 2)
    ]
    rows, columns = np.nonzero(patch[..., 0] < 0.6)
    assert np.ptp(rows) >= 6
    assert 0.15 * cell < columns.min() < columns.max() < 0.85 * cell


def test_the_picture_grows_with_crossroads_not_coordinates():
    document = cistern()
    for number in "2345":
        document["crossroads"][number]["at"][0] += 50_000
    assert Picture(read(document)).pixels.shape == Picture(read(cistern())).pixels.shape


def test_a_title_stays_text_and_on_the_page():
    name = "R$ 5 e R$ 10: \\ação\t🦉 " + "W" * 300
    picture = Picture(read(cistern() | {"name": name, "author": name}))
    assert " ".join(picture.words).startswith("R$ 5 e R$ 10: \\ação □")
    for text in picture.page.axes[0].texts:
        assert picture.page.bbox.count_contains(text.get_window_extent().corners()) == 4


@pytest.mark.parametrize("suffix", [".png", ".svg", ".pdf"])
def test_the_same_maze_gives_the_same_signed_bytes(suffix):
    first, second = (render(labirinto.draw(read(cistern())), suffix) for _time in range(2))
    assert first == second
    assert is_signed(first)
    assert b"Date" not in first


def test_numbers_are_left_out_above_ten_thousand():
    for side, numbered in (100, True), (101, False):
        plan = compose(labirinto.from_grid(nx.grid_2d_graph(side, 100), (0, 0), (5, 5))).floor_plan
        assert (plan.numbered, plan.legible) == (numbered, numbered)


def test_the_users_matplotlib_settings_change_nothing(folder):
    for suffix in "png", "svg", "pdf":
        assert run("draw", "facil", "--heat", "-o", f"plain.{suffix}").exit_code == 0
    settings = "font.style: italic\nsavefig.facecolor: red\nsvg.fonttype: none\npath.sketch: 5,9,2"
    put("matplotlibrc", settings)
    environment = os.environ | {"PYTHONPATH": str(ROOT), "MPLBACKEND": "not_installed"}
    subprocess.run([sys.executable, "-c", DRAW_IN_EACH_FORMAT], env=environment, check=True)
    for suffix in "png", "svg", "pdf":
        assert (folder / f"own.{suffix}").read_bytes() == (folder / f"plain.{suffix}").read_bytes()


@pytest.mark.parametrize(
    ("suffix", "opening"), [(".png", b"\x89PNG"), (".svg", b"<?xml"), (".pdf", b"%PDF")]
)
def test_each_suffix_gets_its_own_kind_of_file(suffix, opening):
    assert render(labirinto.draw(read(cistern())), suffix).startswith(opening)


def test_under_heat_a_crossroads_with_no_chance_has_its_own_colour():
    picture = Picture(read(linked("1 L 2", "1 O 3", "3 O 4", hazards=[3])), heat=True)
    assert picture.has(style.HOPELESS, 4, dy=-0.28)
    assert not picture.has(style.HOPELESS, 1, dy=-0.28)


def test_the_legend_of_a_sound_maze_names_no_fault():
    assert "Fault" not in Picture(read(cistern())).words


@pytest.mark.parametrize("faults", [0, 12])
def test_all_words_are_legible_on_the_page_and_clear_of_each_other(faults):
    document = linked(*(f"{n} L {n + 1}" for n in range(13)), start=0, exit=13)
    for number in range(faults):
        document["crossroads"][str(number)]["S"] = 100 + number
    picture = Picture(read(document), solution=True, heat=True, trail=[0, 1])
    assert ("• labirinto check lists all 12 faults." in picture.words) == bool(faults)
    boxes = [text.get_window_extent() for text in picture.page.axes[0].texts if text.get_text()]
    assert all(picture.page.bbox.count_contains(box.corners()) == 4 for box in boxes)
    assert min(box.height for box in boxes) >= 10
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
