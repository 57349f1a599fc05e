"""Using the editor's page as a person does."""

from contextlib import contextmanager

import pytest

import labirinto

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)

TO_SCREEN = """([x, y]) => {
  const point = new DOMPoint(x, y).matrixTransform(document.querySelector("#map").getScreenCTM());
  return [point.x, point.y];
}"""


def drag(page, first, *others):
    """Press, move and release, by the map's columns and rows. With one point, it is a click."""
    page.mouse.move(*page.evaluate(TO_SCREEN, first))
    page.mouse.down()
    for point in others:
        page.mouse.move(*page.evaluate(TO_SCREEN, point))
    page.mouse.up()


def use(page, tool, *points):
    page.click(f"[data-tool={tool}]")
    drag(page, *points)


def saved(page, name="meu.json"):
    expect(page.locator("#status")).to_have_text("Saved")
    return labirinto.load(name)


def picture(page):
    return [
        page.inner_html("#crossroads"),
        *(page.get_attribute(p, "d") for p in ("#rock", "#floor")),
    ]


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


@contextmanager
def holding(page, pattern):
    """Holds back the page's requests to these addresses until the block ends."""
    held, is_holding = [], True
    page.route(pattern, lambda route: held.append(route) if is_holding else route.continue_())
    yield held
    is_holding = False
    for route in held:
        route.continue_()
