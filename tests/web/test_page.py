"""The page, in a real browser, against the Python game."""

import os
import random
import shutil

import pytest
from playwright.sync_api import sync_playwright

import labirinto
from labirinto import Game, narrator
from labirinto.formats.shipped import SHIPPED, shipped_file
from tests.support import cistern, read

BROWSER = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
ARROWS = {"N": "ArrowUp", "S": "ArrowDown", "L": "ArrowRight", "O": "ArrowLeft"}

pytestmark = pytest.mark.skipif(
    not BROWSER and not os.environ.get("CI"), reason="Chromium is not on the PATH"
)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=BROWSER, args=quiet)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a maze's page on a phone's screen, and fails on any error or use of the network."""
    page, trouble = browser.new_page(viewport={"width": 360, "height": 640}), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: (trouble.append(dialog), dialog.dismiss()))
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r.url))

    def open_page(maze):
        labirinto.save(maze, tmp_path / "maze.html")
        page.goto((tmp_path / "maze.html").as_uri())
        return page

    yield open_page
    page.close()
    assert trouble == []


def shown(page):
    return page.locator("[role=status] #story, [role=status] #status, #moves").all_text_contents()


@pytest.mark.parametrize("name", SHIPPED.values())
def test_random_games_go_as_in_python(name, visit):
    maze, chance = labirinto.load(shipped_file(name)), random.Random(name)
    page = visit(maze)
    for moves in labirinto.solve(maze).moves, *(chance.choices("NSLO", k=60) for _game in range(3)):
        game = Game.begin(maze)
        for way in moves:
            if way in game.directions and chance.random() < 0.3:
                page.click(f"#{way}")
            else:
                page.keyboard.press(chance.choice([way, way.lower(), ARROWS[way]]))
            if not game.outcome:
                game, (_gap, *said) = narrator.respond(game, way)
                *story, status = said[:-1] if game.outcome else said
            assert shown(page) == ["\n".join(story), status, str(game.moves)]
        assert page.is_visible("#map") == bool(game.outcome)
        if not game.outcome:
            page.click("#quit")
            assert shown(page)[1] == "Você desistiu."
        assert len(page.get_attribute("#trail", "points").split()) == game.moves + 2
        page.click("#again")


def test_markup_in_every_field_stays_text(visit):
    markup = "</script></title><!--<script>alert(1)</script><img src=x onerror=alert(1)>&amp;$name"
    document = cistern() | dict.fromkeys(("name", "author", "intro"), markup)
    document["crossroads"]["1"]["text"] = document["crossroads"]["3"]["hazard"] = markup
    page = visit(read(document))
    assert [page.title(), *page.locator("h1, #author, #intro, #story").all_text_contents()] == [
        markup
    ] * 5
    page.keyboard.type("ll")
    assert shown(page) == [markup, "Derrota!", "2"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("img").count() == 0


def test_the_buttons_form_a_compass_that_stays_put_on_a_phone(visit):
    maze = labirinto.load(shipped_file("medio"))
    page = visit(maze)
    north, south, east, west = (page.locator(f"#{way}").bounding_box() for way in "NSLO")
    assert north["y"] < east["y"] == west["y"] < south["y"] < 640 - south["height"]
    assert west["x"] < north["x"] == south["x"] < east["x"]
    for way in labirinto.solve(maze).moves[:-1]:
        page.click(f"#{way}")
        assert page.locator("#N").bounding_box() == north
