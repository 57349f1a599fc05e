"""The clues and deaths that follow the map in a PDF."""

import re
import shutil
import subprocess

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

import labirinto
from labirinto.narrator import STOCK_DEATH
from labirinto.views.diagram.files import render
from tests.support import cistern, linked, put, read, run


def listed(maze):
    return [page.axes[0].texts for page in labirinto.draw(maze).appendix()]


def count_pages(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


def test_clues_and_then_deaths_are_listed_in_number_order():
    document = cistern()
    places = document["crossroads"]
    places["1"]["hazard"], places["5"]["text"] = True, "R$ 5 e\nR$ 10"
    document["crossroads"] = dict(reversed(places.items()))
    (texts,) = listed(read(document))
    assert [text.get_text() for text in texts] == [
        *("O poço", "A água apagou a tocha."),
        *("Clues", "2", "Há um vento a leste.", "5", "R$ 5 e R$ 10"),
        *("Deaths", "1", STOCK_DEATH, "3", "Você cai."),
    ]


@pytest.mark.parametrize(
    ("place", "pages"), [({}, 1), ({"hazard": True}, 1), ({"hazard": "Ai."}, 2), ({"text": "a"}, 2)]
)
def test_a_maze_with_no_words_of_its_own_has_no_list(place, pages):
    document = linked("1 L 2", "2 L 3")
    document["crossroads"]["3"] |= place
    assert count_pages(render(labirinto.draw(read(document)), ".pdf")) == pages


def test_a_long_list_loses_no_word_and_no_line_overlaps_another_or_leaves_the_paper():
    document = linked(*(f"{n} L {n + 1}" for n in range(990, 1010)), start=990, exit=1010)
    for number, place in document["crossroads"].items():
        place["text"] = " ".join(f"W{number}x{word}" for word in range(int(number) % 7 * 9 + 1))
    pages = listed(read(document))
    assert len(pages) > 1
    words = " ".join(text.get_text() for texts in pages for text in texts).split()
    entries = " ".join(f"{n} {place['text']}" for n, place in document["crossroads"].items())
    assert words == ["Maze", "Clues", *entries.split()]
    for texts in pages:
        renderer = FigureCanvasAgg(texts[0].figure).get_renderer()
        boxes = [text.get_window_extent(renderer) for text in texts]
        printable = texts[0].figure.bbox.padded(-90)
        assert all(printable.count_contains(box.corners()) == 4 for box in boxes)
        assert all(box.count_overlaps(boxes) == 1 for box in boxes)


def test_an_endless_clue_is_cut_with_an_ellipsis():
    document = cistern()
    document["crossroads"]["2"]["text"] = "il " * 9000
    (texts,) = listed(read(document))
    assert texts[-4].get_text().endswith("…")


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="Poppler is not on the PATH")
def test_a_pdf_reader_finds_the_list_after_the_map(folder):
    assert run("draw", put("meu.json", cistern()), "-o", "meu.pdf").exit_code == 0
    text = subprocess.check_output(["pdftotext", "-layout", "-enc", "UTF-8", "meu.pdf", "-"])
    first, second, _end = text.decode().split("\f")
    assert "Hazard" in first
    assert re.search(r"Clues\s+2 +Há um vento a leste\.\s+Deaths\s+3 +Você cai\.", second)


def test_a_folder_still_has_one_page_for_each_maze(folder):
    put("turma/a.json", cistern())
    put("turma/b.json", cistern())
    assert run("draw", "turma").exit_code == 0
    assert count_pages((folder / "turma.pdf").read_bytes()) == 2
