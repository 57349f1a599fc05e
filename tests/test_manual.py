"""The manual's commands run, and print what it shows."""

import re
import shlex
import shutil

import pytest
from click.testing import CliRunner

import labirinto.cli
import milhao.cli
from tests.support import ROOT, put, run

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# A hidden comment before a block names the file that it shows, or a command that sets the scene.
BLOCK = re.compile(r"(?:<!-- (file|run): ([^\n]+) -->\n)?```(\w+)\n(.*?)```", re.DOTALL)
PROGRAMS = {"labirinto": labirinto.cli.main, "milhao": milhao.cli.main}


def perform(command, *lines):
    typed = [line for line in lines if line.startswith("> ") or line in ("C", "E", "P")]
    program, *args = shlex.split(command)
    keys = "".join(f"{line.removeprefix('> ')}\n" for line in typed)
    result = CliRunner().invoke(PROGRAMS[program], args, keys, catch_exceptions=False)
    assert result.exit_code == any(": error [" in line for line in lines), result.output
    printed = iter(result.output.splitlines())
    for line in lines:
        assert line in (*typed, "...") or line in printed, result.output


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if any(block[2] in ("console", "python") for block in blocks(page))],
    ids=lambda page: page.name,
)
def test_commands_and_their_output(page, folder, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "pt_BR" if page.name == "guia.md" else "en")
    if page.name in ("guia.md", "banks.md"):
        for bank in ["banco.csv", "banco.gift"][: 1 + (page.name == "guia.md")]:
            perform(shlex.join(["milhao", "convert", str(ROOT / "milhao/propositions.json"), bank]))
    for directive, argument, kind, body in blocks(page):
        if directive == "file":
            put(argument, body)
        elif directive == "run":
            perform(argument)
        if kind == "python":
            exec(body, {})
        elif kind == "console":
            for session in re.split(r"(?m)^\$ ", body)[1:]:
                perform(*session.splitlines())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([\w./]*)#?([\w-]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_page_of_codes_lists_them_all():
    page = (ROOT / "docs" / "checks.md").read_text(encoding="utf-8")
    source = "".join(file.read_text(encoding="utf-8") for file in ROOT.glob("labirinto/**/*.py"))
    made = set(re.findall(r'Finding\.(error|warning)\(\s*"([a-z-]+)"', source))
    listed = re.findall(r"\| `([a-z-]+)` \| (error|warning)", page)
    assert {(severity, code) for code, severity in listed} == {*made, ("error", "unreadable")}


def test_each_module_that_the_architecture_names_exists():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    files = [f.as_posix() for top in PROGRAMS for f in (ROOT / top).rglob("*.*")]
    named = re.findall(r"`(?:\.\./)?([\w/]+\.(?:py|js|html|css))`", page)
    assert len(named) > 50
    assert [name for name in named if not any(file.endswith(f"/{name}") for file in files)] == []


def test_ci_ends_with_the_readmes_test_command():
    last = (ROOT / ".ci" / "run").read_text(encoding="utf-8").splitlines()[-1]
    assert last in (ROOT / "README.md").read_text(encoding="utf-8")


@pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
def test_the_guides_program_grows_from_one_crossroads_to_a_green_test(folder, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "pt_BR")
    guide = blocks(ROOT / "docs" / "guia.md")
    first = next(index for index, block in enumerate(guide) if block[1] == "pequeno.txt")
    maze, begun, told_first, rest, told_last = (block[3] for block in guide[first : first + 5])
    put("pequeno.txt", maze)
    finished = re.sub(r" *// As próximas.*\n", rest, begun)
    for program, told, status in (begun, told_first, 1), (finished, told_last, 0):
        put("Labirinto.java", program)
        judged = run("judge", "Labirinto.java", "--maze", "pequeno.txt", "--min-crossroads", 4)
        assert judged.exit_code == status, judged.output
        assert all(line in judged.stdout for line in told.splitlines()), judged.output
