"""Code is found in whatever a student pasted it into, and prose is never taken for code."""

import html

import pytest

from labirinto.autograder.classroom.intake.pasted import copy_out_code
from tests.autograder.classroom.game import pages, table
from tests.autograder.classroom.quizzes import quiz, texts
from tests.autograder.classroom.support import Page, grade, moodle, put_all, tree, zipped

JAVA = """import java.util.Scanner;
public class Jogo {
\tpublic static void main(String[] args) {
\t\tif (1 < 2 && 'a' > 0) System.out.println("Olá }");
\t}
}
"""
PYTHON = """# jogo
def jogar():
    if input("N ou S? ") < 'a':
        print("Olá")
jogar()
"""
LETTER = "Professor, segue o código (não testei):\n{}Obrigado, até mais!"


def paragraphs(text):
    lines = (html.escape(line).replace("    ", "&nbsp; &nbsp; ") for line in text.split("\n"))
    return "<html><body>" + "\n".join(f"<p><span>{line}</span></p>" for line in lines)


def docx(text):
    """As Word saves it, with curly quotes."""
    for straight, curly in ('"Olá }"', "“Olá }”"), ('"Olá"', "“Olá”"), ("'a' >", "‘a’ >"):
        text = text.replace(straight, curly)
    runs = (html.escape(line).replace("\t", "</t><tab/><t>") for line in text.split("\n"))
    stops = '<pPr><tabs><tab w:pos="708"/></tabs></pPr>'
    body = "".join(f"<p>{stops}<r><t>{run}</t></r></p>" for run in runs)
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    return zipped({"word/document.xml": f'<doc xmlns="{space}" xmlns:w="{space}">{body}</doc>'})


FORMS = {
    "jogo.txt": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "jogo": str,
    "jogo.py.TXT": str,
    "jogo.docx": docx,
    "jogo.html": paragraphs,
    "jogo.1.html": lambda text: f"<pre><code>{html.escape(text)}</code></pre>",
    "jogo.2.html": lambda text: html.escape(text).replace("\n", "<br />\n"),
}


def copied(folder, files):
    put_all(folder, files)
    found = copy_out_code(folder, sorted(tree(folder)))
    return {name: (folder / name).read_text(encoding="utf-8") for name in found}, found


@pytest.mark.parametrize("document", FORMS)
@pytest.mark.parametrize(("code", "name"), [(JAVA, "Jogo.java"), (PYTHON, "jogo.py")])
def test_the_code_comes_out_as_it_was_typed_and_on_the_same_lines(tmp_path, document, code, name):
    files = {document: FORMS[document](LETTER.format(code))}
    assert copied(tmp_path, files) == ({name: "\n" + code}, {name: document})


def test_files_pasted_in_a_row_are_parted(tmp_path):
    room, door = "import java.util.List;\npublic class Sala {\n}\n", "public enum Porta { A }\n"
    helper = "class Ajuda {\n}\n"
    text = f"Jogo.java:\n{JAVA}{helper}\nSala.java:\n{room}{door}"
    assert copied(tmp_path, {"a.txt": text})[0] == {
        "Jogo.java": f"\n{JAVA}{helper}",
        "Sala.java": "\n" * 11 + room,
        "Porta.java": "\n" * 11 + f"import java.util.List;\n\n\n{door}",
    }


def test_code_with_a_brace_missing_is_left_for_the_compiler_to_refuse(tmp_path):
    assert copied(tmp_path, {"a.txt": JAVA[:-3]})[0] == {"Jogo.java": JAVA[:-2]}


@pytest.mark.parametrize(
    "files",
    [
        {"leia.txt": "Usei a class Scanner e o input (N, S).\nNão consegui: faltou tempo."},
        {"mapa.txt": "#####\n#S E#\n#####"},
        {"rascunho.txt": JAVA, "src/Jogo.java": JAVA},
        {"a.docx": "PK", "b.docx": zipped({"word/document.xml": "<"}), "c": b"\0\1", "d.txt": ""},
    ],
)
def test_what_is_not_copied(tmp_path, files):
    assert copied(tmp_path, files) == ({}, {})


def test_the_student_is_told_the_line_of_the_file_that_they_handed_in(in_process):
    wrong_prize = LETTER.format(quiz(texts(1)).replace("450", "455"))
    no_bracket = LETTER.format(quiz(texts(2)).replace("print(play())", "print(play()"))
    files = {
        f"{moodle(1)}/trabalho.txt": wrong_prize,
        f"{moodle(2, plugin='onlinetext')}/onlinetext.html": FORMS["jogo.1.html"](no_bracket),
    }
    grade("milhao", put_all(in_process / "t", files), "-o", "out", "--trust")
    first, second = (row["comment"] for row in table("out/notas.csv", ";"))
    assert wrong_prize.split("\n")[2].startswith("PRIZES")
    assert "line 3 of trabalho.txt" in first
    assert no_bracket.split("\n")[13] == "print(play()"
    assert 'line 14 of "Online text"' in second
    for text in first, second, *(Page(page).text for page in pages().values()):
        assert ".py" not in text
