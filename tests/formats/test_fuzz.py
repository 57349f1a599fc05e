"""Whatever is done to a file, it ends in a maze that everything accepts, or in a clear error.

`pytest tests/formats/test_fuzz.py --hypothesis-profile=long` runs this for some minutes a reader.
"""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import labirinto
from labirinto.checks.repair import repair
from labirinto.checks.sameness import fingerprint
from labirinto.files import encode, rewrite
from labirinto.formats.protocol import Content
from tests.formats.test_drawings import DIALECTS
from tests.formats.test_pictures import picture, saved
from tests.support import cistern, read

KINDS = ("PNG", "GIF", "BMP", "JPEG", "WEBP", "TIFF", "PPM")
SEEDS = {
    suffix: [encode(read(cistern()), f".{suffix}").data] for suffix in ("json", "csv", "graphml")
}
SEEDS["drawing"] = [encode(read(cistern()), ".txt").data, *map(str.encode, DIALECTS.values())]
SEEDS["picture"] = [saved(picture(1, n), k) for n in (1, 6) for k in KINDS]
SEEDS["sheet"] = [
    b",A,B,C,D,E\n1,I,,,,\n2,#,#,#,#,\n3,F,,,,\n",
    b"id  N  S  L  O\n1      2\n2   1\n",
]
TOKENS = [
    *"0123456789 \n\t\"',;:{}[]<>+-|_#XISFGN\\/²٣─│┌",
    "null",
    "true",
    "1e999",
    "\\ud800",
    "9" * 20,
]


@st.composite
def mutants(draw, seeds):
    random = draw(st.randoms(use_true_random=True))
    data = bytearray(random.choice(seeds))
    for _change in range(random.choice([1, 1, 2, 3, 8])):
        at, origin = random.randrange(len(data) + 1), random.randrange(len(data) + 1)
        token, copy = random.choice(TOKENS).encode(), data[origin : origin + random.randrange(40)]
        new = random.choice([token, token, token, b"", copy, random.randbytes(1)])
        data[at : at + random.choice([0, 1, 1, 1, len(new), 9])] = new
    return bytes(data)


@pytest.mark.parametrize("reader", SEEDS)
@given(data=st.data())
def test_a_damaged_file(reader, data):
    content = data.draw(mutants(SEEDS[reader]))
    hints = data.draw(st.sampled_from([{}, {}, {"start": "0,0", "exit": "2"}, {"wall": "]^"}]))
    try:
        maze = read(content, **hints)
    except labirinto.InputError:
        return
    assert all(found.message for found in labirinto.check(maze))
    assert read(encode(maze, ".json").data) == maze
    for suffix in ".txt", ".csv", ".graphml", ".dot":
        encode(maze, suffix)
    if not hints:
        rewrite(maze, Content(content))
    for use in labirinto.solve, labirinto.Game.begin, repair, fingerprint:
        with suppress(labirinto.InputError):
            use(maze)
