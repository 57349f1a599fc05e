"""Folders that commit 2dfdf1b graded, in format 2, open whole.

Each class has four students, and is in its second round with Moodle. The teacher has since changed
the first student's grade here, kept Moodle's grade for the second, and chosen ours for the third.
"""

import json
from pathlib import Path

import pytest

from labirinto.autograder.classroom.decisions import read_decisions
from labirinto.autograder.classroom.moodle.ledger import read_ledger, save_ledger
from labirinto.autograder.classroom.results import read_results, save_results
from labirinto.common.language import in_portuguese, translate
from tests.autograder.classroom.game import table
from tests.released.graded_folders import opened, unpacked

FOLDER = Path("notas")


@pytest.fixture(params=["labirinto", "milhao"])
def game(request):
    return request.param


@pytest.fixture(autouse=True)
def expected(game, folder):
    return unpacked("2dfdf1b", game)


def stored(name):
    return json.loads((FOLDER / name).read_bytes())


def test_it_opens_with_its_grades_verdicts_and_looks(game, expected):
    decisions = stored("decisoes.json")
    graded = opened(game).write_outputs()
    for result, row in zip(graded.results, expected, strict=True):
        assert (result.grade, result.verdicts) == (row["grade"], row["verdicts"])
        assert [one.name for one in result.likenesses] == row["similar"]
        assert (result.needs_a_look, result.is_outdated) == (row["needs_look"], False)
    assert (graded.language, graded.unwritten) == ("pt_BR", [])
    assert stored("decisoes.json") == decisions
    assert not (FOLDER / "guardados").exists()


def test_our_cells_in_moodle_and_the_teachers_choices_are_still_known(game):
    graded = opened(game).write_outputs()
    conflicts = [[one.cell for one in result.open_conflicts] for result in graded.results]
    assert conflicts == [[], ["grade"], ["comment"], []]
    first = table(FOLDER / "planilha.csv")[0]
    assert (first["Nota"], first["Comentários de feedback"]) == ("9,00", "<p>Bom trabalho.</p>")
    (third,) = table(FOLDER / "planilha-so-notas.csv")
    assert (third["Identificador"], third["Nota"]) == ("Participante103", "10,00")


def assert_keeps(new, old, path):
    """Every key of the old value is in the new, with the same value. Keys may have been added."""
    if isinstance(old, dict):
        for key in old:
            assert_keeps(new[key], old[key], f"{path}.{key}")
    elif isinstance(old, list):
        for pair in zip(new, old, strict=True):
            assert_keeps(*pair, f"{path}[]")
    else:
        assert new == old, path


def test_nothing_that_was_stored_is_lost_when_it_is_saved_again():
    before = {name: stored(name) for name in ("resultados.json", ".labirinto/moodle.json")}
    save_results(read_results(FOLDER), FOLDER)
    save_ledger(read_ledger(FOLDER), FOLDER)
    for name, old in before.items():
        assert_keeps(stored(name), old, name)
    assert list(read_decisions(FOLDER).unknown_keys()) == []


def test_each_stored_message_still_has_its_portuguese():
    objects = []
    json.loads((FOLDER / "resultados.json").read_bytes(), object_hook=objects.append)
    messages = {(one["template"], one["plural"]) for one in objects if "plural" in one}
    with in_portuguese():
        english = {text for text, plural in messages if translate(text, plural, 1) == text}
    assert len(messages) > 5
    assert english <= {"{first} {second}", "{file}: {reason}", "{text}"}
