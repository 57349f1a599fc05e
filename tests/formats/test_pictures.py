import io
import random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

import labirinto
from labirinto.common.chance import Chance
from labirinto.diagram.files import to_png
from labirinto.generation.carving import kruskal
from labirinto.grid import Grid
from tests.support import cistern, read, refusal

COLUMNS, ROWS = 13, 9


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
        (saved(Image.new("RGB", (9, 9), "white")), "blank"),
        (saved(picture(2, 14))[:200], "damaged"),
        (saved(Image.new("1", (8000, 8000))), "limit of 50,000,000 pixels"),
        (to_png(labirinto.draw(read(cistern()), trail=[1, 2])), "labirinto drew"),
    ],
    ids=range(7),
)
def test_what_is_no_such_maze_is_refused_with_the_reason(data, cause):
    assert cause in refusal(data).message.lower()
