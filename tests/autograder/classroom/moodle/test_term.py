"""Whatever a teacher does over a term, here and in Moodle, nothing that they typed is lost."""

import os
import tempfile
from contextlib import ExitStack, chdir
from copy import deepcopy
from decimal import Decimal
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from labirinto.autograder.classroom.moodle.worksheet import read_worksheet
from tests.autograder.classroom.game import decide, opened, run_grade
from tests.autograder.classroom.model_moodle import Moodle
from tests.autograder.classroom.support import moodle, put_all

TERMS = int(os.environ.get("TERMS", "12"))
PROGRAMS = st.sampled_from(["", "fail walls", "fail win", "fail walls\nfail count", "unsure win"])
# The grades that are typed in Moodle are often ones that we give too.
GRADES = st.sampled_from(["0", "6", "8", "8.75", "8.8", "9.25", "10"]).map(Decimal)
COMMENTS = st.sampled_from(
    [
        "<p>Bom.</p>",
        '<p>Veja <a href="a.html">isto</a>.</p>',
        "<ul><li>a</li><li>b &lt; c</li></ul>",
    ]
)
DECISIONS = st.one_of(
    st.fixed_dictionaries({"grade": st.none() | GRADES.map(float)}),
    st.fixed_dictionaries({"comment": st.sampled_from([None, "", "Bom.", "Use List<String>."])}),
    st.fixed_dictionaries({"verdicts": st.sampled_from([{}, {"walls": "pass"}, {"win": "fail"}])}),
)


class Term(RuleBasedStateMachine):
    """The first student's term. The second one only has a grade and a comment in Moodle."""

    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        self.stack.enter_context(chdir(self.stack.enter_context(tempfile.TemporaryDirectory())))
        self.site = Moodle(2, decimals=1)
        self.site.save(2, grade=Decimal("9.25"), comment='<a href="a.html">Bom</a>')
        self.other = deepcopy(self.site[2])
        self.typed = {}  # the cells that the teacher typed in Moodle, and has not given up
        self.offered = set()  # how the row looks after each upload that could have been made
        put_all(Path("t"), {f"{moodle(1)}/a.py": "fail walls", f"{moodle(2)}/a.py": "#"})
        run_grade(worksheet=self.download())
        self.folder = opened()

    def teardown(self):
        self.stack.close()

    def look(self, site):
        return site.shown(site[1].grade), site[1].comment

    def download(self):
        # If the teacher typed the very row that we offered, no worksheet can tell the two apart.
        if self.look(self.site) in self.offered:
            self.typed.clear()
        self.as_downloaded = deepcopy(self.site)
        return self.site.download()

    @property
    def student(self):
        return self.folder.read().find("101")

    @rule(program=PROGRAMS, is_fresh=st.booleans())
    def grade_a_resubmission(self, program, is_fresh):
        put_all(Path("t"), {f"{moodle(1)}/a.py": program})
        run_grade(worksheet=self.download() if is_fresh else None)

    @rule()
    def open_the_review(self):
        self.folder = opened()
        self.folder.write_outputs()

    @rule(changes=DECISIONS)
    def decide(self, changes):
        decide(self.folder, "101", **changes)

    @precondition(lambda self: self.folder.can_undo("101"))
    @rule()
    def undo(self):
        self.folder.undo("101", self.student.revision)

    @precondition(lambda self: self.student.conflicts)
    @rule(which=st.sampled_from([0, -1]), replaces=st.booleans())
    def choose(self, which, replaces):
        conflict = self.student.conflicts[which]
        self.folder.choose("101", conflict.key, replaces=replaces)
        if replaces and self.site[1] == self.as_downloaded[1]:
            self.typed.pop(conflict.cell, None)

    @rule(edit=st.fixed_dictionaries({}, optional={"grade": GRADES, "comment": COMMENTS}))
    def edit_in_moodle(self, edit):
        self.site.save(1, **edit)
        self.typed |= edit

    @rule()
    def upload_what_the_folder_has(self):
        self.site.upload()

    @rule()
    def take_the_last_step(self):
        self.folder.take_worksheet(read_worksheet(Path(self.download())))
        self.note_what_is_offered()
        self.site.upload()
        if self.student.grade is not None:
            has_arrived = self.look(self.site)[0] == self.site.shown(
                Decimal(str(self.student.grade))
            )
            assert has_arrived != any(one.cell == "grade" for one in self.student.open_conflicts)

    @invariant()
    def note_what_is_offered(self):
        site = deepcopy(self.as_downloaded)
        if site.upload():
            self.offered.add(self.look(site))

    @invariant()
    def nothing_that_the_teacher_typed_is_lost(self):
        assert {cell: getattr(self.site[1], cell) for cell in self.typed} == self.typed
        assert self.site[2] == self.other


def test_a_term(in_process):
    limits = {"max_examples": TERMS, "stateful_step_count": 25}
    run_state_machine_as_test(
        Term, settings=settings(**limits, derandomize=True, deadline=None, database=None)
    )
