"""In a real browser: the accidents of a new user, none of which may mislead or lose anything."""

from pathlib import Path

import networkx as nx
import pytest

import labirinto
from labirinto import InputError
from labirinto.editor import files
from tests.editor.browsing import TO_SCREEN, drag, expect, holding, press, saved, use
from tests.editor.support import serving
from tests.support import cistern, put, read

DEATH = "Caem 2 pedras e 1 viga."  # on the map, "2" and a space would erase the cell


@pytest.fixture
def well(visit):
    """The editor's page, on a sound maze of five crossroads."""
    with serving(put("meu.json", cistern()), minimum=5) as url:
        yield visit(url)


def mistyped(number, **ways):
    document = cistern()
    document["crossroads"][str(number)] |= ways
    return document


def hint(page):
    return page.locator("#hint")


@pytest.mark.parametrize(
    ("document", "button"),
    [(mistyped(5, O=None), "Dig from 4 to 5"), (mistyped(5, S=77), "Remove 5 → 77")],
)
def test_a_faulty_passage_is_ringed_and_kept_until_it_is_settled(visit, document, button):
    (finding,) = labirinto.check(read(document), min_crossroads=5)
    with serving(put("meu.json", document), minimum=5) as url:
        page = visit(url)
        page.fill("#name", "Outro nome")
        assert saved(page).stated_passages() == read(document).stated_passages()
        expect(page.locator("#verdict")).to_have_text("Still to do")
        expect(page.locator("#items .error").first).to_contain_text(finding.message)
        expect(page.locator("#marks .error[d^=M]")).to_have_count(1)
        expect(page.locator("#faulty use")).to_have_count(1)
        table = page.request.get(url + "export/csv").body()
        assert read(table).stated_passages() == read(document).stated_passages()
        page.get_by_role("button", name=button).click()
        expect(page.locator("#verdict")).to_have_text("It passes the check")
        assert saved(page).stated_passages() == read(cistern()).passages()


def test_a_file_that_is_mended_in_notepad_is_shown_on_reloading(visit):
    with serving(put("meu.json", mistyped(5, S=77)), minimum=5) as url:
        page = visit(url)
        page.click("#play")
        expect(hint(page)).to_contain_text("5 leads to 77, which is not there")
        put("meu.json", cistern())
        page.reload()
        expect(hint(page)).to_contain_text("The file changed outside this page")
        expect(page.locator("#verdict")).to_have_text("It passes the check")
        expect(page.locator("#faulty use")).to_have_count(0)


def test_a_broken_file_gives_way_to_the_pages_version_and_is_kept(well):
    put("meu.json", '{"start": ')
    well.reload()
    well.click("#overwrite")
    expect(hint(well)).to_contain_text("kept in meu.json.bak")
    assert saved(well) == read(cistern())
    assert Path("meu.json.bak").read_bytes() == b'{"start": '


def test_the_way_to_the_exit_is_not_ticked_while_it_goes_through_a_wall(visit):
    with serving(put("meu.json", mistyped(5, O=None)), minimum=5) as url:
        page = visit(url)
        goal = page.locator("#items li", has_text="Open a way to the exit")
        expect(goal).to_have_class("error")
        page.get_by_role("button", name="Dig from 4 to 5").click()
        expect(goal).to_have_class("done")


def test_a_click_on_a_bubble_or_a_badge_opens_its_text_and_no_wall(visit):
    document = mistyped(3, text="Cheira a lodo.")
    with serving(put("meu.json", document), minimum=5) as url:
        page = visit(url)
        for point, field, text in [
            ((2.38, -0.3), "#clue", "Há um vento a leste."),
            ((3, 0.38), "#death", "Você cai."),
            ((3.38, -0.3), "#clue", "Cheira a lodo."),
        ]:
            drag(page, point)
            expect(page.locator(field)).to_be_focused()
            expect(page.locator(field)).to_have_value(text)
        assert saved(page) == read(document)


def test_leaving_a_field_ends_a_step_of_undo(well):
    drag(well, (2, 1))
    well.keyboard.type("Frio.")
    press(well, "Enter", "Enter")
    well.keyboard.type(" Muito.")
    press(well, "Enter", "Enter", "Control+a")
    well.keyboard.type("Calor.")
    for clue in "Frio. Muito.", "Frio.":
        press(well, "Control+z")
        expect(well.locator("#clue")).to_have_value(clue)
        assert saved(well).attribute("text")[4] == clue


def test_a_second_click_selects_and_no_text_goes_without_a_word(well):
    for _twice in range(2):
        use(well, "hazard", (3, 0))
        expect(well.locator("#death")).to_be_focused()
        assert saved(well) == read(cistern())
    well.click("#remove-hazard")
    expect(hint(well)).to_contain_text('"Você cai." was removed')
    well.click("[data-tool=erase]")
    well.mouse.dblclick(*well.evaluate(TO_SCREEN, (2, 0)))
    expect(hint(well)).to_contain_text("The text at 2 was kept")
    assert saved(well).attribute("text") == {2: "Há um vento a leste."}
    well.click("#remove-clue")
    expect(hint(well)).to_contain_text('"Há um vento a leste." was removed')
    assert 2 not in saved(well).graph


def test_a_death_goes_to_its_field_however_the_hazard_was_placed(page):
    drag(page, (0, 0), (4, 0))
    openings = saved(page).undirected.number_of_edges()
    page.click("[data-tool=hazard]")
    with holding(page, "**/edit"):  # typing outruns the server
        x, y = page.evaluate(TO_SCREEN, (4, 0))
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 12, y + 12)
        page.mouse.up()
        page.keyboard.type(DEATH)
    press(page, "Enter", "ArrowDown", " ")
    page.keyboard.type(DEATH)
    maze = saved(page)
    assert list(maze.attribute("hazard").values()) == [DEATH, DEATH]
    assert maze.undirected.number_of_edges() == openings == 1


def test_a_sentence_typed_on_a_selected_crossroads_goes_to_its_field(well):
    use(well, "exit", (3, 1))
    well.keyboard.type(DEATH)
    assert saved(well).attribute("text")[5] == DEATH


def test_typing_goes_on_when_a_save_fails(well, monkeypatch):
    def fail(_path, _data):
        raise InputError("The disk is full.")

    with monkeypatch.context() as full_disk:
        full_disk.setattr(files, "write_bytes", fail)
        well.click("#author")
        well.keyboard.type("Estu")
        expect(well.locator("#unsaved")).to_be_visible()
        expect(well.locator("#verdict")).to_have_text("No errors, but it is not saved")
        well.keyboard.type("dante ")
    well.keyboard.type("1")
    assert saved(well).author == "Estudante 1"


def test_a_click_in_an_outdated_window_is_told_and_does_nothing(well, visit):
    well.click("[data-tool=erase]")
    other = visit(well.url)
    other.click("[data-do=grow][data-side=O]")
    before = saved(other)
    well.mouse.move(*well.evaluate(TO_SCREEN, (2, 1)))
    well.mouse.down()
    well.evaluate("window.dispatchEvent(new Event('focus'))")  # as the press would, on a desktop
    expect(hint(well)).to_contain_text("Another tab changed the maze")
    well.mouse.up()
    assert saved(well) == before
    expect(hint(well)).to_contain_text("Another tab changed the maze")


@pytest.mark.parametrize("tool", ["hazard", "start"])
def test_removing_a_column_does_not_put_the_exit_on_something(page, tool):
    use(page, tool, (6, 7))
    before = saved(page)
    page.click("[data-do=shrink][data-side=L]")
    expect(hint(page)).to_contain_text("would land on a hazard, or on each other")
    assert saved(page) == before


def test_comments_stay_in_place_and_a_copy_without_them_says_so(visit):
    lines = ["// Turma B", "+----+----+", "| 1I   7X |", "// o meio", "+    +----+"]
    lines += ["| 2    3F |", "+----+----+", "", "// a morte", "7 perigo: Um poço.", ""]
    with serving(put("meu.txt", "\n".join(lines))) as url:
        page = visit(url)
        page.fill("#name", "A toca")
        saved(page, "meu.txt")
        lines.insert(lines.index("// a morte"), "nome: A toca")
        assert Path("meu.txt").read_text(encoding="utf-8").split("\n") == lines
    with serving(put("blocos.txt", "// Turma B\n#######\n#I   F#\n#######")) as url:
        page = visit(url)
        page.click("#save-copy")
        expect(hint(page)).to_contain_text("none of the // comments. They are still in blocos.txt")
        assert "--start" not in page.inner_text("body")


def test_green_is_only_for_a_maze_with_no_warning_and_a_bubble_only_for_a_clue(visit):
    document = mistyped(1, L=9)
    document["crossroads"]["2"]["O"] = 9
    document["crossroads"]["9"] = {"at": [1, 0], "O": 1, "L": 2}  # a plain point on a corridor
    with serving(put("meu.json", document), minimum=6) as url:
        page = visit(url)
        expect(page.locator("#verdict")).to_have_text("No errors, but see the warnings")
        expect(page.locator("#items .warning")).to_contain_text("Join 6 crossroads")
        expect(page.locator("#crossroads g:has(.clue)")).to_have_attribute("data-number", "2")


def test_a_large_maze_fits_and_can_be_zoomed(visit):
    labirinto.save(labirinto.from_grid(nx.grid_2d_graph(20, 20), (0, 0), (19, 19)), "meu.json")
    with serving() as url:
        page = visit(url)
        expect(page.locator("#map")).to_be_in_viewport(ratio=0.99)
        whole = page.locator("#map").bounding_box()
        page.click("#zoom-in")
        press(page, "+")
        assert page.locator("#map").bounding_box()["width"] > 1.9 * whole["width"]
        drag(page, (10, 10))  # the middle has stayed in view
        expect(page.locator("#selected")).to_have_text("Crossroads 211")
        page.click("#zoom-fit")
        assert page.locator("#map").bounding_box() == whole
