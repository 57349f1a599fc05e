"""The two promises. Everything in `files/` was written by release 0.1.0, and never changes."""

import json
import runpy
from pathlib import Path

import pytest

import labirinto
from milhao.formats import load as load_bank
from tests.support import cistern, read, run

HERE = Path(__file__).parent
FILES = HERE / "files"


def stored(name):
    return json.loads((FILES / name).read_bytes())


@pytest.mark.parametrize("suffix", ["json", "graphml", "txt", "csv"])
def test_a_stored_maze_opens_whole(suffix, folder):
    expected = stored("maze.json")
    if suffix in ("txt", "csv"):  # they never held unknown keys
        del expected["turma"], expected["crossroads"]["4"]["cor"]
    labirinto.save(labirinto.load(FILES / f"maze.{suffix}"), "again.json")
    assert json.loads(Path("again.json").read_bytes()) == expected


def test_a_stored_blank_grid_opens_with_no_complaint():
    maze = labirinto.load(FILES / "blank.txt")
    assert (maze.positions(), maze.source.findings) == ({1: (0, 0), 2: (2, 1)}, ())


@pytest.mark.parametrize("suffix", ["json", "csv", "gift"])
def test_a_stored_bank_opens_whole(suffix):
    fields = ["text", "answer", "topic", "explanation", *["difficulty"] * (suffix != "gift")]
    propositions = load_bank(FILES / f"bank.{suffix}").bank.propositions
    for proposition, expected in zip(
        propositions, stored("bank.json")["propositions"], strict=True
    ):
        for field in fields:
            assert (getattr(proposition, field) or None) == (expected.get(field) or None)


def test_a_script_written_against_the_release_prints_the_same(folder, capsys):
    runpy.run_path(str(HERE / "script.py"))
    assert capsys.readouterr().out == (FILES / "script.out").read_text(encoding="utf-8")


@pytest.mark.parametrize("command", ["check", "solve", "analyze"])
def test_json_output_keeps_its_keys_and_values(command, monkeypatch):
    def holds(old, new):
        if isinstance(old, dict):
            return all(holds(old[key], new[key]) for key in old.keys() - {"message"})
        if isinstance(old, list):
            return len(old) == len(new) and all(map(holds, old, new))
        return new == pytest.approx(old)

    monkeypatch.chdir(FILES)
    printed = json.loads(run(command, "maze.json", "--json").stdout)
    assert holds(stored(f"{command}.json"), printed)


@pytest.mark.parametrize("size", [40, "grande", [1, 1], [4, 2], [9, 9]])
def test_a_key_that_the_release_did_not_know_is_kept_though_it_now_has_a_meaning(size, folder):
    labirinto.save(read(cistern() | {"size": size}), "again.json")
    assert json.loads(Path("again.json").read_bytes())["size"] == size
