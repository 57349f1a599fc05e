"""The page, in a real browser. Each test looks at the saved file as well as the screen."""

from pathlib import Path

import pytest

import labirinto
from labirinto import InputError
from labirinto.editor import files
from tests.editor.browsing import drag, expect, holding, picture, press, saved, use
from tests.editor.support import serving
from tests.support import cistern, put


def test_digging_walls_and_erasing(page):
    drag(page, (0, 0), (1, 0.55), (3, 0), (3, 2))  # with a shaky hand
    assert saved(page).passages() == {1: {"L": 3}, 2: {}, 3: {"O": 1, "S": 4}, 4: {"N": 3}}
    expect(page.locator("#crossroads text")).to_have_text(["1", "3", "4", "2"])
    drag(page, (3.5, 2))
    assert saved(page).ways(4) == {"N": 3, "L": 5}
    drag(page, (3, 0.45))
    assert saved(page).ways(3) == {"O": 1}
    use(page, "erase", (3, 1), (3, 2), (4, 2))
    assert saved(page).positions() == {1: (0, 0), 2: (7, 7), 3: (3, 0)}
    use(page, "dig", (3, 0), (9, 0))  # off the edge
    assert saved(page).positions()[3] == (7, 0)


def test_the_ends_a_hazard_its_clue_and_what_is_still_to_do(page):
    drag(page, (0, 0), (4, 0))
    drag(page, (2, 0), (2, 2))
    expect(page.locator("#count")).to_have_text("4")
    expect(page.locator("#marks .error[d^=M]")).to_have_count(1)
    use(page, "start", (4, 0))
    use(page, "exit", (0, 0))
    use(page, "hazard", (2, 2))
    expect(page.locator("#death")).to_be_focused()
    page.keyboard.type("Um poço. 1 2")
    expect(page.locator("#items .tip")).to_contain_text("Hazard 5 has no clue")
    use(page, "clue", (2, 0))
    page.keyboard.type("Pingos ao sul.")
    expect(page.locator("#items .done")).to_have_count(3)
    expect(page.locator("#difficulty")).to_have_text("easy")
    maze = saved(page)
    assert (maze.start, maze.exit) == (3, 1)
    assert (maze.attribute("hazard"), maze.attribute("text")) == (
        {5: "Um poço. 1 2"},
        {4: "Pingos ao sul."},
    )
    expect(page.locator("#route")).to_have_css("display", "none")
    page.check("#show-route")
    expect(page.locator("#route")).to_have_css("display", "inline")
    expect(page.locator("#route")).to_have_attribute("d", "M4,0L4,0 2,0 0,0")
    use(page, "hazard", (0, 0))
    expect(page.locator("#hint")).to_contain_text("cannot be hazards")


def test_rows_and_columns_on_every_side(page):
    for side in "NNOSL":
        page.click(f"[data-do=grow][data-side={side}]")
    assert saved(page).positions() == {1: (1, 2), 2: (8, 9)}
    for side in "NOSSL":
        page.click(f"[data-do=shrink][data-side={side}]")
    assert saved(page).positions() == {1: (0, 1), 2: (7, 7)}


def test_everything_by_keyboard(page):
    press(page, *["Shift+ArrowRight"] * 2, "Shift+ArrowDown", "4", " ", "ArrowUp")
    press(page, "Control+ArrowRight", "Enter", "O", "i", "Enter", "ArrowRight", "5", " ")
    press(page, "Enter", "Shift+ArrowRight", "Delete")
    maze = saved(page)
    assert labirinto.solve(maze).moves == "LS"
    assert sorted(map(str, maze.places().values())) == [
        "{'at': (0, 0)}",
        "{'at': (2, 0), 'text': 'Oi'}",
        "{'at': (2, 1)}",
        "{'at': (3, 0), 'hazard': True}",
    ]
    expect(page.locator("#spoken")).to_contain_text("Column 5, row 1")


def test_undo_and_redo_reach_the_file_and_the_field_being_typed_in(page):
    drag(page, (0, 0), (3, 0))
    dug = saved(page)
    page.click("#name")
    page.keyboard.type("A toca")
    press(page, "Control+z")
    assert saved(page) == dug
    expect(page.locator("#name")).to_have_value("")
    page.click("#undo")
    assert len(saved(page).graph) == 2
    expect(page.locator("#undo")).to_be_disabled()
    page.click("#redo")
    press(page, "Control+y")
    assert saved(page).name == "A toca"


def test_the_screen_comes_back_after_a_restart(visit):
    with serving() as url:
        page = visit(url)
        drag(page, (1, 1), (3, 1), (3, 2))
        use(page, "exit", (5, 5))
        page.fill("#intro", "Duas\nlinhas")
        saved(page)
        screen = picture(page)
    drag(page, (4, 4))
    expect(page.locator("#problem-title")).to_have_text("The editor is not running")
    with serving() as url:
        page = visit(url)
        assert picture(page) == screen
        expect(page.locator("#intro")).to_have_value("Duas\nlinhas")


def test_a_failed_save_is_said_and_made_good(page, monkeypatch):
    def fail(_path, _data):
        raise InputError("The disk is full.")

    with monkeypatch.context() as full_disk:
        full_disk.setattr(files, "write_bytes", fail)
        drag(page, (0, 0), (3, 0))
        expect(page.locator("#problem-message")).to_have_text("The disk is full.")
        press(page, "Escape")
        drag(page, (3, 0), (3, 3))
        expect(page.locator("#count")).to_have_text("3")
        expect(page.locator("#status")).to_be_hidden()
        page.click("#unsaved")
    page.click("#retry")
    assert len(saved(page).graph) == 4
    expect(page.locator("#problem-dialog")).to_be_hidden()


@pytest.mark.parametrize(
    ("choice", "names"),
    [("#reload", ["O poço"]), ("#overwrite", ["Meu"]), ("#copy button", ["Meu", "O poço"])],
)
def test_a_change_made_in_notepad_is_a_question(page, choice, names):
    drag(page, (0, 0), (3, 0))
    saved(page)
    put("meu.json", cistern())
    page.fill("#name", "Meu")
    page.click("#unsaved")
    expect(page.locator("#problem-title")).to_have_text("The file changed outside this page")
    expect(page.locator("#problem-dialog .primary:visible")).to_have_id("reload")
    assert labirinto.load("meu.json").name == "O poço"
    page.click(choice)
    saved(page)
    assert sorted(labirinto.load(file).name for file in Path().glob("*.json")) == names
    expect(page.locator("#name")).to_have_value(names[0])


def test_a_second_tab_does_not_overwrite_the_first(page, visit):
    other = visit(page.url)
    page.fill("#name", "Primeira")
    saved(page)
    other.fill("#name", "Segunda")
    expect(other.locator("#hint")).to_contain_text("Another tab")
    expect(other.locator("#name")).to_have_value("Primeira")
    assert saved(other).name == "Primeira"


def test_drawing_does_not_wait_for_the_findings(page):
    with holding(page, "**/checklist") as held:
        for row in range(3):
            drag(page, (0, row), (0, row + 1), (2, row + 1))
        expect(page.locator("#crossroads text")).to_have_count(8)
        assert (len(saved(page).graph), len(held)) == (8, 1)
    expect(page.locator("#count")).to_have_text("7")


def test_playing_and_downloading_after_renumbering(page):
    drag(page, (0, 0), (7, 0), (7, 7))
    game = page.frame_locator("#game").locator("#status")
    for _afresh in range(2):
        page.click("#play")
        expect(game).to_have_text("Caminhos: Leste (L)")
        expect(page.locator("#game")).to_be_focused()
        press(page, "l", "s")
        expect(game).to_have_text("Vitória!")
        press(page, "Escape")
    for choice, exit_ in ("#keep-numbers", 2), ("#renumber-first", 3):
        page.click("#download")
        expect(page.locator("#order-dialog .primary")).to_have_id("keep-numbers")
        page.click(choice)
        expect(page.locator("#draft")).to_be_visible()
        with page.expect_download() as download:
            page.click("text=Table of directions")
        assert download.value.suggested_filename == "meu.csv"
        assert labirinto.load(download.value.path()).exit == saved(page).exit == exit_
        press(page, "Escape")


def test_markup_in_any_text_stays_text(visit):
    markup = "</textarea></script><img src=x onerror=alert(1)>&amp;{{ 7 * 7 }}{number}"
    document = cistern() | dict.fromkeys(("name", "author", "intro", "<img src=x>"), markup)
    document["crossroads"]["3"] |= {"text": markup, "hazard": markup}
    with serving(put("&lt;b&gt;.json", document)) as url:
        page = visit(url)
        drag(page, (3, 0))
        for field in "name", "author", "intro", "clue", "death":
            expect(page.locator(f"#{field}")).to_have_value(markup)
        expect(page.locator("[data-number='3'] title")).to_contain_text(markup)
        expect(page.locator("#items")).to_contain_text("<img src=x>")
        expect(page.locator("h1")).to_have_text("&lt;b&gt;.json")
        assert page.locator("img").count() == 0


def test_in_portuguese_it_all_fits_a_small_screen(visit, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "pt_BR")
    with serving() as url:
        page = visit(url)
        expect(page.locator("#verdict")).to_have_text("O que falta")
        assert page.get_attribute("html", "lang") == "pt-BR"
        for part in page.locator("#map, #items, :is(header, main, aside) button:visible").all():
            expect(part).to_be_in_viewport(ratio=0.99)
