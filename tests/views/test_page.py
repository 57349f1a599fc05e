"""The page, in a real browser, against the Python game."""

import random
import shutil
from base64 import b64decode

import pytest

import labirinto
from labirinto import Game, narrator
from labirinto.files import encode
from labirinto.files.shipped import SHIPPED, shipped_file
from labirinto.formats.signature import carried_maze
from tests.support import cistern, linked, read

ARROWS = {"N": "ArrowUp", "S": "ArrowDown", "L": "ArrowRight", "O": "ArrowLeft"}
UPRIGHT, SIDEWAYS = (320, 568), (568, 320)
LONG = "Uma inscrição gasta avisa que só um dos caminhos leva para fora daqui. " * 5
TOO_LONG = (LONG * 3)[:799] + "."

# The page reads this clock to tell a double tap from two taps. It moves only when a test says so.
STOPPED_CLOCK = "window.clock = 0; performance.now = () => window.clock;"
# The share of each element that no edge, of the window or of a scrolling box, cuts off.
SHARES_IN_VIEW = """(selector) => new Promise((resolve) => {
  const report = (seen) => resolve(seen.map((entry) => entry.intersectionRatio));
  const observer = new IntersectionObserver(report);
  document.querySelectorAll(selector).forEach((element) => observer.observe(element));
})"""

# Each of these does in one call to the browser what would take a locator several.
BOXES = """(ids) => ids.map((id) => document.getElementById(id).getBoundingClientRect().toJSON())"""
TEXTS = """(selector) => [...document.querySelectorAll(selector)].map((it) => it.textContent)"""

on_small_screens = pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS], ids=str)


@pytest.fixture(scope="module")
def page_file(tmp_path_factory):
    """Gives the file of a maze's page. Many tests use the same maze, which is drawn only once."""
    files = {}

    def file_of(maze):
        key = encode(maze, ".json").data
        if key not in files:
            files[key] = tmp_path_factory.mktemp("page") / "maze.html"
            labirinto.save(maze, files[key])
        return files[key]

    return file_of


@pytest.fixture
def visit(browser, page_file, tmp_path):
    """Opens a maze's page on a phone's screen, and fails on any error or use of the network."""
    page, trouble = browser.new_page(has_touch=True), []
    page.add_init_script(STOPPED_CLOCK)
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: (trouble.append(dialog), dialog.dismiss()))
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r.url))

    def open_page(maze, size=UPRIGHT):
        shutil.copy(page_file(maze), tmp_path / "maze.html")
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.goto((tmp_path / "maze.html").as_uri())
        return page

    yield open_page
    page.close()
    assert trouble == []


def boxes(page, *ids):
    """Where these elements are. All of them must be on show."""
    found = page.evaluate(BOXES, ids)
    assert all(box["width"] for box in found), ids
    return found


def tap(page, *buttons, times=1):
    """A second later, tap where each button is. A second tap hits whatever is there by then."""
    for button in buttons:
        page.evaluate("window.clock += 1000")
        (box,) = boxes(page, button)
        for _tap in range(times):
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def shown(page):
    texts = page.evaluate(TEXTS, "[role=status] :is(#story, #remark, #status, #moves)")
    return [text for text in texts if text]


def in_view(page, *parts):
    shares = page.evaluate(SHARES_IN_VIEW, ", ".join(f"#{part}" for part in parts))
    return shares == pytest.approx([1] * len(parts))


def wordy():
    """A maze whose every text is long, but for a crossroads with none. L, L, S, O loses it."""
    document = linked("1 L 2", "2 L 3", "3 S 4", "4 O 5", "4 L 6", "3 N 7", exit=6)
    for number in "246":
        document["crossroads"][number]["text"] = LONG
    document["crossroads"]["1"]["text"] = LONG[:140]
    document["crossroads"]["5"]["hazard"] = LONG
    return read(document | {"name": LONG[:70], "author": "Estudante 1", "intro": LONG[:210]})


@pytest.mark.parametrize("name", SHIPPED.values())
def test_random_games_go_as_in_python(name, visit):
    maze, chance = labirinto.load(shipped_file(name)), random.Random(name)
    page = visit(maze)
    for moves in labirinto.solve(maze).moves, *(chance.choices("NSLO", k=40) for _game in range(2)):
        game = Game.begin(maze)
        for way in moves:
            if not game.outcome and chance.random() < 0.3:
                tap(page, way)
            else:
                page.keyboard.press(chance.choice([way, way.lower(), ARROWS[way]]))
            if not game.outcome:
                clue = [] if way in game.directions else narrator.story(maze, game.position)
                game, (_gap, *said) = narrator.respond(game, way)
                expected = [*clue, *(said[:-1] if game.outcome else said), str(game.moves)]
            assert "\n".join(shown(page)) == "\n".join(expected)
        assert page.is_visible("#map") == bool(game.outcome)
        if not game.outcome:
            tap(page, "quit", "leave")
            assert shown(page) == ["Você desistiu.", str(game.moves)]
        assert len(page.get_attribute("#trail", "points").split()) == game.moves + 1
        tap(page, "again")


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
    assert page.evaluate("document.documentElement.scrollWidth") == UPRIGHT[0]
    assert page.locator("img").count() == 0


@on_small_screens
@pytest.mark.parametrize(("moves", "verdict"), [("NLNLSSO", "Derrota!"), ("LLSL", "Vitória!")])
def test_the_buttons_stay_put_and_the_whole_turn_stays_in_view(moves, verdict, size, visit):
    page = visit(wordy(), size)
    north, south, east, west, _quit = first = boxes(page, *"NSLO", "quit")
    assert north["y"] < east["y"] == west["y"] < south["y"]
    assert west["x"] < north["x"] == south["x"] < east["x"]
    for box in first:
        assert box["height"] >= 40
        assert 0 <= box["x"] <= size[0] - box["width"]
        assert 0 <= box["y"] <= size[1] - box["height"]
    assert in_view(page, "author", "intro")
    for way in moves:
        assert boxes(page, *"NSLO", "quit") == first
        told = [part for part in ("story", "remark") if page.text_content(f"#{part}")]
        assert in_view(page, *told, "status", "moves", *"NSLO")
        tap(page, way)
    assert shown(page)[:2] == [LONG.strip(), verdict]
    assert in_view(page, "story", "status", "moves", "again", "enlarge span")


def too_wordy():
    """A maze whose every text has 800 characters. After L, there are four ways: N loses, L wins."""
    document = linked("1 L 2", "2 N 3", "2 S 4", "2 L 5", exit=5)
    for place in document["crossroads"].values():
        place["text"] = TOO_LONG
    document["crossroads"]["3"]["hazard"] = TOO_LONG
    return read(document | {"name": LONG[:70], "intro": TOO_LONG})


def scrolled(page, to=None):
    """How far the text is scrolled, after scrolling it if told to."""
    return page.locator("#text").evaluate(
        "(text, to) => (text.scrollTop = to ?? text.scrollTop, text.scrollTop)", to
    )


@on_small_screens
@pytest.mark.parametrize(("way", "verdict"), [("N", "Derrota!"), ("L", "Vitória!")])
def test_the_wall_the_verdict_and_the_count_stay_in_view_under_a_text_that_scrolls(
    way, verdict, size, visit
):
    page = visit(too_wordy(), size)
    tap(page, "L", "S", "S")
    assert shown(page) == [TOO_LONG, narrator.wall("S"), "Caminhos: Norte (N)", "2"]
    assert not in_view(page, "story")
    assert in_view(page, "remark", "status", "moves", *"NSLO")
    tap(page, "N", way)
    assert shown(page)[-2:] == [verdict, "4"]
    assert in_view(page, "status", "moves", "again", "enlarge span")


def test_a_wall_or_a_resize_leaves_the_reader_in_place_and_a_move_starts_at_the_top(visit):
    page = visit(too_wordy())
    assert scrolled(page, to=60) == 60
    tap(page, "N")
    page.set_viewport_size({"width": UPRIGHT[0], "height": UPRIGHT[1] - 50})
    page.evaluate("new Promise(requestAnimationFrame)")
    assert scrolled(page) == 60
    tap(page, "L")
    assert scrolled(page) == 0


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS, (412, 800), (1366, 768)], ids=str)
def test_the_paths_stay_in_one_place(size, visit):
    document = linked("1 L 2", "2 N 3", "2 S 4", "2 L 5", "5 S 6", exit=6)
    document["crossroads"]["3"]["text"] = TOO_LONG
    page, places = visit(read(document), size), set()
    for way in "NLNNSSNL":
        page.keyboard.press(way)
        (box,) = boxes(page, "status")
        places.add((box["x"], box["y"], box["height"]))
    assert shown(page)[-1] == "6"
    assert len(places) == 1


def test_a_long_intro_opens_at_its_start_and_gives_way_after_the_first_move(visit):
    page = visit(read(cistern() | {"intro": LONG * 9}), (412, 800))
    assert scrolled(page) == 0
    assert in_view(page, "status", *"NSLO")
    tap(page, "L")
    assert in_view(page, "story")
    tap(page, "L", "again")
    assert scrolled(page) == 0


def test_turning_the_phone_keeps_the_clue_in_view(visit):
    page = visit(wordy(), (412, 800))
    tap(page, "L")
    page.set_viewport_size({"width": SIDEWAYS[0], "height": SIDEWAYS[1]})
    page.evaluate("new Promise(requestAnimationFrame)")
    assert in_view(page, "story", "status")


@on_small_screens
def test_a_double_tap_counts_once(size, visit):
    page = visit(read(cistern()), size)
    tap(page, "L", times=2)
    assert shown(page)[-1] == "1"
    tap(page, "L", times=2)
    assert shown(page) == ["Você cai.", "Derrota!", "2"]
    assert page.is_hidden("#viewer")
    tap(page, "again", times=2)
    assert shown(page) == ["Caminhos: Leste (L)", "0"]
    assert page.is_hidden("#question")


def test_quick_taps_on_different_buttons_all_count(visit):
    page = visit(read(cistern()))
    for way in "LSL":
        page.tap(f"#{way}")
    assert shown(page) == ["Vitória!", "3"]


def test_a_stray_space_or_enter_neither_moves_nor_restarts(visit):
    page = visit(read(cistern()))
    for moves in "12":
        page.evaluate("window.clock += 1000")
        page.click("#L")
        page.keyboard.type(" \n")
        assert shown(page)[-1] == moves
    assert page.is_hidden("#viewer")


@on_small_screens
def test_giving_up_takes_a_second_thought(size, visit):
    page = visit(read(cistern()), size)
    tap(page, "L")
    (south,) = boxes(page, "S")
    page.evaluate("window.clock += 1000")
    page.touchscreen.tap(south["x"] + south["width"] / 2, south["y"] + south["height"] + 9)
    assert page.is_hidden("#question")
    before = shown(page)  # a browser may take a near miss for the button
    tap(page, "quit", times=2)
    assert page.is_visible("#question")
    page.keyboard.type("l")
    tap(page, "stay")
    page.focus("#quit")
    page.keyboard.type("\n\n")
    assert shown(page) == before
    assert page.is_hidden("#question")


def test_a_reload_resumes_the_game_unless_the_maze_has_changed(visit):
    page = visit(read(cistern()))
    for buttons in ["L"], ["S", "L"], ["again"], ["L", "quit", "leave"]:
        tap(page, *buttons)
        before = shown(page), page.is_visible("#map")
        page.reload()
        assert (shown(page), page.is_visible("#map")) == before
    assert before == (["Você desistiu.", "1"], True)
    assert len(page.get_attribute("#trail", "points").split()) == 2
    assert shown(visit(read(linked("1 S 2")))) == ["Caminhos: Sul (S)", "0"]


def test_the_game_goes_on_where_the_browser_refuses_storage(visit):
    page = visit(read(cistern()))
    refusal = "Object.defineProperty(window, 'sessionStorage', {get() { throw Error('no') }})"
    page.add_init_script(refusal)
    page.reload()
    tap(page, *"LSL")
    assert shown(page) == ["Vitória!", "3"]


@on_small_screens
def test_the_map_enlarges_round_where_the_player_stopped(size, visit):
    maze = labirinto.generate(300, seed=1)
    page = visit(maze, size)
    page.keyboard.type(labirinto.solve(maze).moves)
    last = page.get_attribute("#trail", "points").split()[-1]
    assert page.get_attribute("#stop", "transform") == f"translate({last})"
    small = page.locator("#stop").bounding_box()
    tap(page, "enlarge")
    ring, pane = (page.locator(part).bounding_box() for part in ("#stop", "#pane"))
    assert small["width"] < 20 < 45 < ring["width"]
    assert 0 < ring["x"] + ring["width"] / 2 < pane["width"]
    assert 0 < ring["y"] + ring["height"] / 2 < pane["height"]
    tap(page, "close")
    page.wait_for_selector("#enlarge #map")
    assert page.locator("#stop").bounding_box() == small
    assert shown(page)[-2] == "Vitória!"


def test_back_closes_the_enlarged_map_and_then_leaves_the_page(visit):
    page = visit(read(cistern()))
    page.keyboard.type("ll")
    for close in page.go_back, lambda: tap(page, "close"), lambda: page.keyboard.press("Escape"):
        tap(page, "enlarge")
        page.reload()
        assert page.is_visible("#viewer #map")
        close()
        page.wait_for_selector("#enlarge #map")
        page.wait_for_function("() => history.state === null")
        assert (page.is_hidden("#viewer"), shown(page)[-2]) == (True, "Derrota!")
    page.go_back()
    assert page.url == "about:blank"


def test_the_map_has_no_title_and_the_page_no_command_for_an_author(visit):
    maze = labirinto.generate(seed=1)
    page = visit(maze)
    picture = b64decode(page.get_attribute("#map image", "href").partition(",")[2])
    assert "<!-- Saída -->" in picture.decode()
    assert maze.name not in picture.decode()
    assert "--seed" in maze.author
    assert "--seed" not in page.content() + picture.decode()
    assert carried_maze(picture) is None


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS, (1366, 650)], ids=str)
def test_with_the_text_at_200_percent_a_clue_can_be_read(size, visit, tmp_path):
    page = visit(read(cistern()), size)
    browser_settings = page.context.new_cdp_session(page)
    browser_settings.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    page.reload()
    page.click("#L")
    assert page.text_content("#story") == "Há um vento a leste."
    assert in_view(page, "story")
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]


@pytest.mark.parametrize(("name", "is_repeated"), [("O poço", False), (LONG[:120], True)])
def test_a_name_that_the_heading_cuts_is_told_whole(name, is_repeated, visit):
    assert visit(read(cistern() | {"name": name})).is_visible("#whole-name") == is_repeated


def test_the_map_of_a_draft_has_no_notes_on_its_faults(visit):
    def size_of_map(document):
        return visit(read(document)).get_attribute("#map", "viewBox")

    draft = cistern()
    del draft["crossroads"]["5"]["O"]
    assert size_of_map(draft) == size_of_map(cistern())
