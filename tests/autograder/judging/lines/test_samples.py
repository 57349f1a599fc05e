"""The lines of the slips in the sample programs of ../shared."""

import csv
from pathlib import Path

import pytest

import labirinto
import labirinto.referee
import milhao.referee
from labirinto.autograder.judging.slips import slips
from tests.autograder.running.helpers import all_samples
from tests.support import ROOT

SHARED = ROOT.parent / "shared"
LINES = SHARED / "hard-programs" / "lines.csv"


def named_lines(program):
    (path,) = (p for p in SHARED.glob(f"*/*/{program}") if p.is_dir())
    if path.parent.name == "milhao":
        judgement = milhao.referee.judge(path)
    else:
        judgement = labirinto.referee.judge(path, maze=labirinto.load(f"{path}.json"))
    return [at for slip in slips(judgement.rules) for at in slip.evidence.source]


def is_right(at, row):
    """Whether it is one of the row's lines, give or take one."""
    spans = [[int(end) for end in span.split("-")] for span in row["lines"].split()]
    is_near = any(span[0] - 1 <= at.line <= span[-1] + 1 for span in spans)
    return is_near and Path(at.file).name == Path(row["file"]).name


@all_samples
@pytest.mark.skipif(not LINES.is_file(), reason="needs ../shared")
def test_most_slips_get_their_line():
    rows = list(csv.DictReader(LINES.read_text(encoding="utf-8").splitlines()))
    named = {name: named_lines(name) for name in {row["program"] for row in rows}}
    found = [row for row in rows if any(is_right(at, row) for at in named[row["program"]])]
    misled = {name for name in named if named[name]} - {row["program"] for row in found}
    print(f"{len(found)} of {len(rows)}; only wrong lines in {misled}")
    assert len(found) >= 0.85 * len(rows), [row for row in rows if row not in found]
    assert len(misled) <= 1
