"""Folders that commit f1f35c2 graded, in format 1, open with all their decisions and grades."""

import json
from decimal import Decimal
from pathlib import Path

import pytest

from labirinto.autograder.classroom.moodle.worksheet import read_worksheet
from tests.autograder.classroom.model_moodle import Moodle
from tests.autograder.classroom.support import grade
from tests.released.graded_folders import opened, unpacked

pytestmark = pytest.mark.usefixtures("folder")


@pytest.mark.parametrize("game", ["labirinto", "milhao"])
def test_it_opens_with_its_decisions_grades_and_language(game):
    expected = unpacked("f1f35c2", game)
    decisions = Path("notas/decisoes.json").read_bytes()
    for _again in range(2):
        graded = opened(game).write_outputs()
        assert [one.grade for one in graded.results] == [row["grade"] for row in expected]
        for result, row in zip(graded.results, expected, strict=True):
            assert row["verdicts"].items() <= result.verdicts.items()
            assert [one.name for one in result.likenesses] == row["similar"]
        assert (graded.language, graded.unwritten) == ("pt_BR", [])
    assert graded.find("103").mends
    assert Path("notas/decisoes.json").read_bytes() == decisions
    assert not Path("notas/guardados").exists()


def test_a_quiz_keeps_its_weights_and_its_doubts_when_it_is_graded_again():
    expected = unpacked("f1f35c2", "milhao")
    rows = json.loads(grade("milhao", "notas", "-o", "nova", "--trust", "--json").stdout)
    assert [row["grade"] for row in rows] == [row["grade"] for row in expected]
    graded = opened("milhao").read()
    assert [graded.weights[code] for code in ("runs", "topics", "answer-keys")] == [2, 0, 0]
    assert [one.key for one in graded.results if one.is_resubmitted] == ["104"]
    assert graded.find("105").decision.comment == "Igual a outro trabalho."


def test_what_it_uploaded_is_still_ours_and_the_teachers_grade_is_not():
    unpacked("f1f35c2", "milhao")
    site = Moodle(6, decimals=1)
    site.save(6, grade=Decimal(5), comment="<p>Apresentou em sala.</p>")
    site.upload("notas")
    site.save(2, grade=Decimal(9))
    graded = opened("milhao").take_worksheet(read_worksheet(Path(site.download())))
    rows = [result.participants[0] for result in graded.results]
    assert [row.our_grade for row in rows] == [Decimal("8.75"), None, 10, 9.5, 2, None]
    assert [row.has_our_comment for row in rows] == [True] * 5 + [False]


def test_if_its_decisions_were_deleted_the_table_with_the_comments_is_kept():
    unpacked("f1f35c2", "milhao")
    Path("notas/decisoes.json").unlink()
    opened("milhao").write_outputs()
    (table,) = Path("notas/guardados").glob("*/notas.csv")
    assert "Igual a outro trabalho." in table.read_text(encoding="utf-8")


def test_a_grade_that_todays_scoring_would_lower_is_kept_and_needs_a_look():
    unpacked("f1f35c2", "milhao")
    file = Path("notas/resultados.json")
    results = json.loads(file.read_bytes())
    rules = {rule["code"]: rule for rule in results["records"][0]["examination"]["rules"]}
    (shared,) = rules["full-prize"]["evidence"]
    other = shared | {"message": {"template": "Another mistake."}, "source": [], "slip": "another"}
    rules["wrong-answer"] |= {"verdict": "fail", "evidence": [other, shared]}
    file.write_text(json.dumps(results))
    result = opened("milhao").read().find("101")
    assert (result.suggested, result.grade, result.wants_comment) == (7.5, 8.75, True)
