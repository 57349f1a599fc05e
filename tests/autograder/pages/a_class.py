"""A class of small quizzes, handed in in every way that students find."""

import html
import io

from PIL import Image

from tests.autograder.classroom.quizzes import quiz, texts
from tests.autograder.classroom.support import moodle, put_all, zipped

MARKUP = "<img src=x onerror=alert(1)>"


def docx(text):
    lines = (f"<w:p><w:r><w:t>{html.escape(line)}</w:t></w:r></w:p>" for line in text.split("\n"))
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    body = f'<w:document xmlns:w="{namespace}"><w:body>{"".join(lines)}</w:body></w:document>'
    return zipped({"word/document.xml": body})


def picture(kind):
    buffer = io.BytesIO()
    Image.new("RGB", (60, 80), "tan").save(buffer, kind)
    return buffer.getvalue()


def submissions():
    copied = [f"{texts(1)[0]} Certo?", *texts(1)[1:]]
    pasted = f"<pre>{html.escape(quiz(texts(1)))}</pre>"
    wrong_prize = quiz(texts(3), f"Você ganhou 550 pontos {MARKUP}.")
    return {
        f"{moodle(1, plugin='onlinetext')}/onlinetext.html": pasted,
        f"{moodle(2)}/jogo.docx": docx(quiz(texts(2))),
        f"{moodle(3, f'Estudante 3 {MARKUP}')}/jogo.txt": wrong_prize,
        f"{moodle(4)}/jogo": quiz(texts(4)).replace("print(play())", "print(play()"),
        f"{moodle(5)}/trabalho.pdf": picture("PDF"),
        f"{moodle(5)}/foto.jpg": picture("JPEG"),
        f"{moodle(5)}/pagina.html": "<script>alert(1)</script>",
        f"{moodle(6)}/jogo.py": quiz(texts(6)).replace("450", "455"),
        f"{moodle(6)}/outro.py": quiz(texts(6)),
        f"{moodle(7)}/jogo.py": quiz(copied),
    }


def hand_in(folder, files):
    """Moodle's download, `t.zip`, and its worksheet, `w.csv`. 2 is a draft, and 6 is late."""
    statuses = {2: "Draft (not submitted)", 6: "Submitted for grading - 2 days late"}
    names = {n: f"Estudante {n}" for n in range(1, 8)} | {3: f"Estudante 3 {MARKUP}"}
    rows = [
        "Identifier,Full name,Status,Grade,Maximum grade,Last modified (grade),Feedback comments",
        *(
            f"Participant {100 + n},{name},{statuses.get(n, 'Submitted')},,10.00,-,"
            for n, name in names.items()
        ),
    ]
    put_all(folder, {"t.zip": zipped(files), "w.csv": "\n".join(rows) + "\n"})
