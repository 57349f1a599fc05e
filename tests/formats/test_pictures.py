import io
import random
from functools import cache

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

import labirinto
from labirinto.common.chance import Chance
from labirinto.formats.sketches.sketch import Sketch
from labirinto.generation.carving import kruskal
from labirinto.maze.grid import Grid
from labirinto.views.diagram.files import to_png
from tests.support import cistern, put, read, refusal, run

COLUMNS, ROWS = 13, 9


@cache
def blocks(seed=1):
    """A maze at one pixel a block, with gaps at the top left and bottom right. True is floor."""
    kruskal(grid := Grid(COLUMNS, ROWS), Chance(seed))
    floor = np.zeros((2 * ROWS + 1, 2 * COLUMNS + 1), dtype=bool)
    for x, y in grid.cells():
        for to_x, to_y in (x, y), *grid.linked((x, y)):
            floor[y + to_y + 1, x + to_x + 1] = True
    floor[0, 1] = floor[-1, -2] = True
    return floor


def picture(wall, corridor, margin=0, seed=1):
    pixels = blocks(seed)
    for axis in 0, 1:
        widths = [corridor if index % 2 else wall for index in range(pixels.shape[axis])]
        pixels = pixels.repeat(widths, axis)
    return ImageOps.expand(Image.fromarray(pixels).convert("RGB"), margin, "white")


def saved(image, kind="PNG"):
    image.save(buffer := io.BytesIO(), kind)
    return buffer.getvalue()


@cache
def steps(seed=1):
    """The shortest way in blocks, from the same maze typed as text."""
    text = "\n".join("".join("#."[int(block)] for block in row) for row in blocks(seed))
    return labirinto.solve(read(text)).length


def length(data):
    return labirinto.solve(read(data)).length


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP"])
@pytest.mark.parametrize("margin", [0, 13])
@pytest.mark.parametrize(
    ("wall", "corridor"),
    [(1, 1), (2, 2), (5, 5), (20, 20), (1, 3), (1, 9), (2, 14), (7, 20), (12, 5)],
)
def test_any_thickness_margin_and_format(wall, corridor, margin, kind):
    expected = steps() if wall == corridor else (steps() - 2) // 2
    assert length(saved(picture(wall, corridor, margin), kind)) == expected


@pytest.mark.parametrize("scale", [0.77, 1.3, 2.45])
@pytest.mark.parametrize("method", [Image.Resampling.NEAREST, Image.Resampling.LANCZOS])
@pytest.mark.parametrize("seed", [1, 2])
def test_resized(scale, method, seed):
    for wall, corridor, expected in (6, 6, steps(seed)), (3, 17, (steps(seed) - 2) // 2):
        image = ImageOps.scale(picture(wall, corridor, 10, seed), scale, method)
        assert length(saved(image)) == expected


def test_a_worksheet_with_a_title_coloured_marks_or_no_background():
    image = picture(3, 21, 60)
    draw = ImageDraw.Draw(image)
    draw.text((60, 15), "Ajude o ratinho a sair", fill="black", font_size=20)
    draw.ellipse((66, 66, 80, 80), fill="red")
    clear = Image.new("RGBA", image.size)
    clear.putalpha(ImageOps.invert(picture(3, 21, 60).convert("L")))
    for variant in image, clear, ImageOps.invert(picture(3, 21, 60)):
        assert length(saved(variant)) == (steps() - 2) // 2


@pytest.mark.parametrize(("across", "down", "pen"), [(30, 30, 6), (20, 20, 7), (40, 25, 2)])
@pytest.mark.parametrize("framed", [False, True])
def test_lines_with_round_ends_on_any_cells(across, down, pen, framed):
    image = Image.new("RGB", (COLUMNS * across + 80, ROWS * down + 80), "white")
    draw = ImageDraw.Draw(image)
    for y, x in np.argwhere(~blocks()).tolist():
        ends = [(40 + (x + i) // 2 * across, 40 + (y + i) // 2 * down) for i in (0, 1)]
        draw.line(ends, fill="black", width=pen)
        draw.ellipse([end + side * pen / 2 for side in (-1, 1) for end in ends[0]], fill="black")
    if framed:
        draw.rectangle((5, 5, image.width - 5, image.height - 5), outline="black", width=2)
    assert length(saved(image)) == (steps() - 2) // 2


@pytest.mark.parametrize("kind", ["WEBP", "TIFF", "PPM", "TGA", "PCX"])
def test_other_kinds_that_pillow_opens(kind):
    assert length(saved(picture(2, 14, 9), kind)) == (steps() - 2) // 2


@pytest.mark.parametrize(("wall", "corridor"), [(1, 29), (4, 40), (30, 30)])
@pytest.mark.parametrize("seed", [1, 2])
def test_numbers_in_the_cells_are_left_out_and_that_is_said(wall, corridor, seed):
    image = picture(wall, corridor, 10, seed)
    clean, font = read(saved(image)), ImageFont.load_default(13)
    for number, cell in enumerate(Grid(COLUMNS, ROWS).cells()):
        centre = [10 + wall + corridor / 2 + at * (wall + corridor) for at in cell]
        ImageDraw.Draw(image).text(centre, str(number), "black", anchor="mm", font=font)
    numbered = read(saved(image))
    assert numbered == clean
    assert ["not read" in " ".join(m.source.notes) for m in (clean, numbered)] == [False, True]


@pytest.mark.parametrize("wall", [1, 3])
def test_a_closed_wall_on_the_very_edge(wall):
    image = picture(wall, 19)
    ImageDraw.Draw(image).rectangle((0, 0, image.width - 1, image.height - 1), None, 0, wall)
    assert "--start and --exit" in refusal(saved(image)).message
    maze = read(saved(image), start="0,0", exit=f"{COLUMNS - 1},{ROWS - 1}")
    assert maze == read(saved(picture(wall, 19)))


@pytest.mark.parametrize("method", list(Image.Resampling))
@pytest.mark.parametrize("scale", [0.5, 0.6, 0.75, 0.9])
def test_hairlines_that_fade_give_the_same_maze_or_none(scale, method):
    image = picture(1, 15, 12)
    try:
        maze = read(saved(ImageOps.scale(image, scale, method)))
    except labirinto.InputError:
        return
    assert maze == read(saved(image))


def with_first_inner_wall(colour):
    """Its first wall in the top row, in that colour."""
    image, x = picture(2, 18), 10 * (2 + 2 * int(np.argmin(blocks()[1, 2::2])))
    ImageDraw.Draw(image).rectangle((x, 2, x + 1, 19), colour)
    return image


def test_a_light_grey_wall_is_a_wall_and_a_fainter_one_is_refused():
    assert read(saved(with_first_inner_wall("#999"))) == read(saved(picture(2, 18)))
    assert "too faint" in refusal(saved(with_first_inner_wall("#c4c4c4"))).message


def test_too_many_crossroads_are_refused_before_any_is_built(monkeypatch):
    monkeypatch.setattr("labirinto.maze.MAX_CROSSROADS", 20)
    monkeypatch.setattr(Sketch, "ways", pytest.fail)
    assert "limit of 20 crossroads" in refusal(saved(picture(1, 1))).message


@pytest.mark.parametrize("suffix", [".png", ".svg", ".pdf"])
def test_our_own_diagram_gives_the_maze_that_it_carries(suffix, folder):
    run("draw", put("meu.json", cistern()), "-o", f"meu{suffix}")
    maze = labirinto.load(f"meu{suffix}")
    assert (maze, maze.source.line(1)) == (read(cistern()), None)


def circles():
    image = Image.new("RGB", (200, 200), "white")
    for inset in range(0, 90, 15):
        ImageDraw.Draw(image).ellipse((inset, inset, 199 - inset, 199 - inset), outline=0, width=3)
    return image


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (saved(circles()), "square grid"),
        (saved(picture(2, 14, 30).rotate(7, fillcolor="white")), "square grid"),
        (saved(Image.frombytes("L", (99, 99), random.Random(1).randbytes(9801))), "crop"),
        (b"\0\0\0\x18ftypheic" + bytes(99), "save it as png"),
        (
            saved(picture(2, 14, 9).crop((0, 0, 9 + 16 * COLUMNS - 1, 9 + 16 * ROWS + 5))),
            "square grid",
        ),
        (saved(Image.new("RGB", (9, 9), "white")), "blank"),
        (saved(picture(2, 14))[:200], "damaged"),
        (saved(Image.new("1", (8000, 8000))), "limit of 50,000,000 pixels"),
        (to_png(labirinto.draw(read(cistern()), trail=[1, 2])), "labirinto drew"),
    ],
    ids=range(9),
)
def test_what_is_no_such_maze_is_refused_with_the_reason(data, cause):
    assert cause in refusal(data).message.lower()


@pytest.mark.parametrize(("wall", "corridor", "pen"), [(2, 18, 2), (12, 12, 8)])
def test_walls_that_stand_off_the_grid_are_not_passed_over(wall, corridor, pen):
    image = picture(wall, corridor)
    for shift in range(0, image.height // 2, 40):
        ends = 9, 9 + shift, image.width - 9, image.height // 2 + shift
        ImageDraw.Draw(image).line(ends, "black", pen)
    assert "do not fit a square grid" in refusal(saved(image)).message
