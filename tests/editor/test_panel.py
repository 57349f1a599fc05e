"""The "Test my program" panel: in a real browser, in the editor and alone; and its uploads."""

import io
import re
import shutil
import tempfile
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner

from labirinto.autograder.pages.panel import MAX_FILES, MAX_MEGABYTES, panel_pages
from labirinto.common.loopback import create_app
from milhao.cli import main
from milhao.cli.panel import quiz_referee
from milhao.game import EXERCISE
from milhao.referee import judge as judge_quiz
from tests.autograder.running.helpers import needs_jdk
from tests.editor.browsing import drag, expect, saved
from tests.editor.support import served, serving
from tests.milhao.referee.quizzes import quiz
from tests.referee.helpers import mistyped, places, write_program
from tests.support import linked, put

pytestmark = pytest.mark.usefixtures("folder")

# 1 - 2 - 3 - 4 - 9 (the exit)
#     |   |   |
#     5   6   7 - 8 (a hazard)
MAZE = linked("1 L 2", "2 L 3", "3 L 4", "4 L 9", "2 S 5", "3 S 6", "4 S 7", "7 L 8", exit=9)
MAZE["crossroads"]["8"]["hazard"] = True
MISTYPED = mistyped(MAZE, (4, "S", 5))
JAVA = """public class Toca {
    static int[][] mapa = {
ROWS
    };

    public static void main(String[] args) {
        java.util.Scanner teclado = new java.util.Scanner(System.in);
        int sala = 1, passos = 0;
        while (sala < 8) {
            System.out.print("Sala " + sala + ". Caminhos:");
            for (int i = 0; i < 4; i++)
                if (mapa[sala][i] > 0) System.out.print(" " + "NSLO".charAt(i));
            int i = java.util.Arrays.asList("N", "S", "L", "O").indexOf(teclado.nextLine());
            if (i >= 0 && mapa[sala][i] > 0) {
                sala = mapa[sala][i];
                passos++;
            } else System.out.println("Não dá.");
        }
        System.out.println(sala == 9 ? "Você venceu!" : "Você perdeu.");
        System.out.println("Movimentos: " + passos);
    }
}"""

# No script can work the system's dialog. This answers for it with a folder of the browser's own.
PICK_STORED_FOLDER = """window.showDirectoryPicker = async () =>
  (await navigator.storage.getDirectory()).getDirectoryHandle("Projeto");"""
STORE = """async ([name, text]) => {
  const root = await navigator.storage.getDirectory();
  const project = await root.getDirectoryHandle("Projeto", { create: true });
  const folder = await project.getDirectoryHandle("src", { create: true });
  const stream = await (await folder.getFileHandle(name, { create: true })).createWritable();
  await stream.write(text);
  await stream.close();
}"""
REMOVE = """async (path) => {
  let folder = await navigator.storage.getDirectory();
  for (const name of path.slice(0, -1)) folder = await folder.getDirectoryHandle(name);
  await folder.removeEntry(path.at(-1), { recursive: true });
}"""
AS_FIREFOX = "delete window.showDirectoryPicker"


def store(page, document):
    """Save in that folder a Java program with this maze, a crossroads a line."""
    table = places(document)
    rows = ([table.get(n, {}).get(way, 0) for way in "NSLO"] for n in range(10))
    lines = [f"{{{str(row)[1:-1]}}}, // sala {n}" for n, row in enumerate(rows)]
    page.evaluate(STORE, ["Toca.java", JAVA.replace("ROWS", "\n".join(lines))])


def open_panel(page, script):
    page.add_init_script(script)
    page.click("#test-mode")
    panel = page.frame_locator("#panel")
    panel.locator("body.ready").wait_for()
    return panel


def come_back(panel):
    """The student returns from the IDE, so the panel does not wait to look at the files."""
    panel.locator("body").evaluate("() => { dispatchEvent(new Event('focus')) }")


def judged(page):
    """A block that ends as soon as a program is judged. `expect` would look only twice a second."""
    return page.expect_response("**/judge", timeout=90_000)


def pick(page, button, path):
    with page.expect_file_chooser() as dialog:
        button.click()
    dialog.value.set_files(path)


def submit(page, button, path):
    with judged(page):
        pick(page, button, path)


@needs_jdk
def test_a_faulty_program_goes_from_the_picker_to_its_marked_slip_and_to_all_green(visit):
    with serving(put("meu.json", MAZE), minimum=9) as url:
        page = visit(url)
        store(page, MISTYPED)
        panel = open_panel(page, PICK_STORED_FOLDER)
        with judged(page):
            panel.locator("#welcome [data-choose=folder]").click()
        expect(panel.locator(".slip")).to_have_count(1)
        expect(panel.locator(".slip .message")).to_contain_text("leads to 5")
        expect(page.locator("#slips text")).to_have_text("1")
        assert page.get_attribute("#slips path", "d").startswith("M2.56,0a")  # round 4, at (3, 0)
        expect(page.locator("#jumps")).to_have_attribute("d", "M3,0L3,0 1,1")

        panel.locator(".slip .place").first.click()
        expect(panel.locator(".source .current")).to_contain_text("// sala 4")

        panel.locator(".slip [data-keys]").click()
        for number, cell in (1, "0,0"), (2, "1,0"), (3, "2,0"), (4, "3,0"), (5, "1,1"):
            expect(panel.locator(".screen .output").last).to_contain_text(f"Sala {number}.")
            expect(page.locator("#walker")).to_have_attribute("d", f"M{cell}L{cell}")
            panel.locator("[data-step=next]").click()

        with judged(page):
            store(page, MAZE)
            come_back(panel)
        expect(panel.locator(".all-kept")).to_be_visible(timeout=90_000)
        expect(page.locator("#slips text")).to_have_count(0)


def test_a_change_to_the_maze_outdates_the_test_and_testing_changes_no_maze(visit):
    with serving(put("meu.json", MAZE), minimum=9) as url:
        page = visit(url)
        panel = open_panel(page, AS_FIREFOX)
        program = write_program("floresta.py", MISTYPED)
        submit(page, panel.locator("#welcome [data-choose=files]"), program)
        expect(page.locator("#slips text")).to_have_text("1")
        before = saved(page)
        drag(page, (0, 0), (0, 1))
        page.keyboard.press("Delete")
        assert saved(page) == before
        page.click("#draw-mode")
        drag(page, (0, 0), (0, 1))
        page.click("#test-mode")
        expect(panel.locator("#outdated")).to_be_visible()
        expect(page.locator("#slips text")).to_have_count(0)


def test_the_panel_keeps_to_its_program_and_no_green_outlives_it(visit):
    def save(name, document):
        page.evaluate(STORE, [name, chain_of_ifs(document, range(1, 10))])

    with serving(put("meu.json", MAZE), minimum=9) as url:
        page = visit(url)
        save("primeiro.py", MAZE)
        panel = open_panel(page, PICK_STORED_FOLDER)
        with judged(page):
            panel.locator("#welcome [data-choose=folder]").click()
        green, question = panel.locator(".all-kept"), panel.locator("#question")
        expect(green).to_be_visible()

        save("segundo.py", MISTYPED)
        come_back(panel)
        expect(question).to_contain_text("the one that you saved last is src/segundo.py")
        with judged(page):
            question.get_by_role("button", name="segundo.py").click()
        expect(panel.locator(".slip .message")).to_contain_text("leads to 5")
        page.evaluate(STORE, ["segundo.py", "print('Sala 1' input()"])
        come_back(panel)
        expect(panel.locator(".verdicts > .fail")).to_have_count(1)
        expect(panel.locator(".verdicts .pass")).to_have_count(0)

        page.evaluate(REMOVE, ["Projeto", "src", "segundo.py"])
        come_back(panel)
        expect(question).to_contain_text("src/segundo.py was being tested, but it is no longer")
        with judged(page):
            question.get_by_role("button", name="primeiro.py").click()
        expect(green).to_be_visible()
        page.evaluate(REMOVE, ["Projeto"])
        come_back(panel)
        expect(panel.locator("#result")).to_contain_text("could not be read")
        expect(page.locator("#states use")).to_have_count(0)


def states(page):
    """The crossroads that have each sign on the map."""
    found = {}
    for sign in page.locator("#states use").all():
        found.setdefault(sign.get_attribute("href"), set()).add(int(sign.get_attribute("data-for")))
    return found


def chain_of_ifs(document, written):
    """A Python program with code for these crossroads only."""
    lines = ["sala, passos = 1, 0", "while True:"]
    for number in written:
        place = places(document)[number]
        ways = [way for way in "NSLO" if way in place]
        lines.append(f"    if sala == {number}:")
        if "hazard" in place or number == document["exit"]:
            ending = "perdeu" if "hazard" in place else "venceu"
            lines += [f"        print('Você {ending}. Movimentos:', passos)", "        break"]
            continue
        lines.append(f"        d = input('Sala {number}. Caminhos: {' '.join(ways)} ')")
        for way in ways:
            lines.append(f"        if d == '{way}': sala = {place[way]}; passos += 1; continue")
        lines.append("        print('Não dá.')")
    return "\n".join(lines)


def test_the_map_fills_in_as_the_student_saves_and_never_touches_the_page(visit):
    with serving(put("meu.json", MAZE), minimum=9) as url:
        page = visit(url)
        page.evaluate(STORE, ["jogo.py", chain_of_ifs(MAZE, [1, 2, 3])])
        panel = open_panel(page, PICK_STORED_FOLDER)
        with judged(page):
            panel.locator("#welcome [data-choose=folder]").click()
        first = panel.locator("#result > :first-child")
        expect(first).to_contain_text("3 of 9 crossroads are done. Next: 5, where N leads to 2.")
        expect(page.locator("#legend li:visible")).to_have_text(["done", "not written yet"])
        assert states(page) == {"#done-shape": {1, 2, 3}, "#unwritten-shape": {4, 5, 6, 7, 8, 9}}
        expect(panel.locator("#not-yet summary")).to_be_visible()
        expect(panel.locator(".mark.fail:visible")).to_have_count(0)

        page.evaluate(STORE, ["jogo.py", chain_of_ifs(MISTYPED, [1, 2, 3, 4, 5, 6])])
        expect(first).to_contain_text("5 of 9")
        expect(panel.locator("#not-yet")).to_have_count(0)
        expect(page.locator("#legend li:visible")).to_have_count(3)
        assert states(page) == {
            "#done-shape": {1, 2, 3, 5, 6},
            "#wrong-shape": {4},
            "#unwritten-shape": {7, 8, 9},
        }


def test_the_ring_of_a_wall_that_counts_as_a_move_is_at_that_wall(visit):
    before_4, from_4 = chain_of_ifs(MAZE, range(1, 10)).split("    if sala == 4:")
    program = put("jogo.py", f"{before_4}        passos += 1\n    if sala == 4:{from_4}")
    with serving(put("meu.json", MAZE), minimum=9) as url:
        page = visit(url)
        panel = open_panel(page, AS_FIREFOX)
        submit(page, panel.locator("#welcome [data-choose=files]"), program)
        expect(panel.locator(".slip .message")).to_contain_text("At 3, a wall")
        expect(page.locator("#slips path")).to_have_attribute("d", re.compile(r"^M1\.56,0a[^M]*$"))


def test_after_renumbering_the_old_numbers_are_told_and_nothing_is_green(visit):
    with serving(put("meu.json", MAZE), minimum=9) as url:
        page = visit(url)
        page.click("#renumber")
        page.evaluate(STORE, ["jogo.py", chain_of_ifs(MAZE, range(1, 10))])
        panel = open_panel(page, PICK_STORED_FOLDER)
        with judged(page):
            panel.locator("#welcome [data-choose=folder]").click()
        expect(panel.locator("#result > .callout")).to_contain_text("its crossroads 5 is 6")
        expect(panel.locator(".all-kept")).to_have_css("filter", "grayscale(1)")


def test_a_faulty_maze_is_not_blamed_on_the_program(visit):
    with serving(put("meu.json", mistyped(MAZE, (4, "S", None))), minimum=9) as url:
        page = visit(url)
        panel = open_panel(page, AS_FIREFOX)
        program = put("jogo.py", chain_of_ifs(MAZE, range(1, 10)))
        submit(page, panel.locator("#welcome [data-choose=files]"), program)
        expect(panel.locator(".slip")).to_contain_text("must be mended first")
        expect(panel.locator(".fail, .all-kept")).to_have_count(0)
        assert states(page) == {}


def test_with_nothing_dug_a_sound_program_is_not_green(visit):
    with serving(minimum=9) as url:
        page = visit(url)
        panel = open_panel(page, AS_FIREFOX)
        submit(
            page, panel.locator("#welcome [data-choose=files]"), write_program("floresta.py", MAZE)
        )
        expect(panel.locator(".slip.unsure")).to_contain_text("Dig it first")
        expect(panel.locator(".all-kept")).to_have_count(0)
        expect(page.locator("#test-hint")).not_to_contain_text("was compared")


@pytest.fixture
def alone(visit):
    """The panel on a page of its own, for a quiz, in a browser that has only file inputs."""
    referee = quiz_referee(partial(judge_quiz, skip=["topics"]), EXERCISE)
    with panel_pages(referee) as pages, served(pages) as url:
        page = visit(url)
        page.evaluate(AS_FIREFOX)
        yield page


def test_a_quiz_is_tested_from_a_zip_and_again_after_mending(alone):
    def zipped(**parts):
        put("jogo/jogo.py", quiz(opening="print('<img src=x>')", **parts))
        return shutil.make_archive("meu jogo", "zip", "jogo")

    submit(alone, alone.locator("#welcome [data-choose=files]"), zipped(wrong="break"))
    expect(alone.locator(".verdicts .fail").first).to_contain_text("Wrong answer")
    expect(alone.locator(".slip .message")).to_contain_text("the points are not set back to 0")
    expect(alone.locator(".slip .expected").first).to_be_visible()
    alone.locator(".slip [data-keys]").first.click()
    expect(alone.locator(".screen")).to_contain_text("<img src=x>")
    assert alone.locator("img").count() == 0
    submit(alone, alone.locator("#again"), zipped())
    expect(alone.locator(".all-kept")).to_be_visible()


def test_a_risky_program_that_cannot_be_confined_runs_only_with_consent(alone, monkeypatch):
    monkeypatch.setattr("labirinto.autograder.running.sandbox.bubblewrap._bubblewrap", lambda: None)
    trace = Path("ran.txt").resolve()
    risky = quiz(setup=f"open({str(trace)!r}, 'w').close()")
    submit(alone, alone.locator("#welcome [data-choose=files]"), put("jogo.py", risky))
    expect(alone.locator("#trust")).to_be_visible()
    assert not trace.exists()
    with judged(alone):
        alone.click("#trust")
    expect(alone.locator(".all-kept")).to_be_visible()
    trace.unlink()
    submit(alone, alone.locator("header [data-choose=files]"), put("outro.py", risky))
    expect(alone.locator("#trust")).to_be_visible()  # consent to one is none to the next
    assert not trace.exists()


def test_of_two_programs_in_a_folder_either_is_tested_and_played(alone):
    put("Projeto/novo.py", quiz())
    put("Projeto/antigo.py", quiz(wrong="break", opening="print('Versão antiga')"))
    put("Projeto/.git/grande", "x" * (MAX_MEGABYTES + 1) * 2**20)  # which is never sent
    submit(alone, alone.locator("#welcome [data-choose=folder]"), "Projeto")
    expect(alone.locator(".all-kept")).to_be_visible()
    with judged(alone):
        alone.get_by_role("button", name="antigo.py").click()
    alone.locator(".slip [data-keys]").first.click()
    expect(alone.locator(".screen")).to_contain_text("Versão antiga")


def test_the_page_states_the_limits_to_a_file_that_is_past_them(alone):
    large = put("jogo.py", "#" * (MAX_MEGABYTES + 1) * 2**20)
    pick(alone, alone.locator("#welcome [data-choose=files]"), large)
    expect(alone.locator("#result")).to_contain_text("more than 20 MB or 1,000 files")


def test_a_result_is_greyed_out_once_a_file_that_cannot_be_read_again_is_gone(alone):
    submit(alone, alone.locator("#welcome [data-choose=files]"), put("jogo.py", quiz()))
    expect(alone.locator(".all-kept")).to_be_visible()
    Path("jogo.py").unlink()
    come_back(alone)
    expect(alone.locator("#outdated")).to_contain_text("changed or removed")
    expect(alone.locator("#result")).to_have_css("filter", "grayscale(1)")


def test_a_doubt_asks_for_its_hint(alone):
    program = put("jogo.py", quiz(opening="while input('Senha? ') != 'abre-te': pass"))
    submit(alone, alone.locator("#welcome [data-choose=files]"), program)
    alone.fill("[name='--opening']", "abre-te")
    assert "--opening" not in alone.inner_text("body")
    with judged(alone):
        alone.click("#fields button")
    expect(alone.locator(".all-kept")).to_be_visible()


@pytest.fixture
def upload(monkeypatch, folder):
    """Posts files to the panel with no network, and gives the response."""
    (scratch := folder / "tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    with panel_pages(quiz_referee(judge_quiz, EXERCISE)) as pages:
        client = create_app(pages, "localhost", "secret").test_client()

        def post(files):
            parts = [(io.BytesIO(content), name) for name, content in files.items()]
            return client.post("/secret/judge", data={"file": parts})

        yield post
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({}, "no .java or .py file"),
        ({"notas.txt": b"oi"}, "Give a .java or .py file"),
        ({"jogo.zip": b"oi"}, "damaged"),
        ({"../../../fora.py": b"print()"}, "leads out of the folder"),
    ],
    ids=["nothing", "text", "bad zip", "outside"],
)
def test_what_cannot_be_tested_is_refused_with_its_cause(upload, folder, files, reason):
    response = upload(files)
    assert (response.status_code, reason in response.text) == (200, True)
    assert str(folder) not in response.text
    assert not Path("fora.py").exists()


def test_an_upload_past_the_limits_is_refused_by_the_server(upload):
    assert upload({"a.py": bytes((MAX_MEGABYTES + 2) * 2**20)}).status_code == 413
    assert upload({f"{n}.py": b"#" for n in range(MAX_FILES + 9)}).status_code == 413


def test_milhao_judge_serves_the_panel_with_the_teachers_rules(monkeypatch):
    def serve(pages, _message):
        client = create_app(pages, "localhost", "secret").test_client()
        program = io.BytesIO(quiz().encode()), "jogo.py"
        answers.append(client.post("/secret/judge", data={"file": program}).text)

    answers = []
    monkeypatch.setattr("milhao.cli.panel.serve", serve)
    result = CliRunner().invoke(main, ["judge", "--browser", "--prizes", "1,2", "--skip", "topics"])
    assert result.exit_code == 0
    assert ("slip fail" in answers[0], "Topics" in answers[0]) == (True, False)
    for args in [], ["--browser", "jogo.py"], ["--browser", "--trust"]:
        result = CliRunner().invoke(main, ["judge", *args])
        assert (result.exit_code, "--browser" in result.stderr) == (2, True)
