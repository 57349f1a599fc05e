"""The "Test my program" panel: `judge`, for a program that is chosen in the browser's dialog.

The page uploads the files, so no request names a path on this computer. The latest upload is kept
in a temporary folder, to be played.
"""

import io
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from threading import Lock

from flask import Blueprint, request

from labirinto.autograder.judging.scoring import (
    Weights,
    grade_sentence,
    suggested_grade,
    weights_of,
)
from labirinto.autograder.judging.slips import slips
from labirinto.autograder.judging.verdicts import Judgement, MainFile, Rule
from labirinto.autograder.message import Message
from labirinto.autograder.pages.panel_choice import KeptProgram, reason_to_ask, saving_dates
from labirinto.autograder.pages.playing import PagePlayer, ProgramFiles
from labirinto.autograder.pages.rendering import STATIC, template
from labirinto.autograder.running.finding.archives import ArchiveMember, extract
from labirinto.autograder.running.sandbox.bubblewrap import why_unconfined
from labirinto.common.errors import InputError
from labirinto.common.folders import CLUTTER
from labirinto.common.language import _, numeral
from labirinto.common.reading import MEGABYTE, decode, read_bytes

MAX_MEGABYTES = 20
MAX_FILES = 1_000
_MOST_OTHER_FIELDS = 8  # of an upload's form, besides its files


@dataclass(frozen=True)
class Referee:
    """What the panel needs to know about a game."""

    rules: Sequence[Rule]
    # Judges a program, given what was typed in each field.
    judge: Callable[[ProgramFiles, Mapping[str, str]], Judgement]
    # The flags that the user may fill in, and the label of each. Every game has --opening too.
    fields: Mapping[str, str] = field(default_factory=dict)
    # The part of a judgement that the editor, which frames the panel, draws on its map.
    for_map: Callable[[Judgement], object] = lambda _judgement: None


@contextmanager
def panel_pages(referee: Referee, weights: Weights | None = None) -> Iterator[Blueprint]:
    """The panel's routes. When the block ends, the program is stopped and its files removed.

    Given the teacher's `weights`, the panel also tells the grade that would be suggested.
    """
    uploads = tempfile.TemporaryDirectory(prefix="labirinto-", ignore_cleanup_errors=True)
    with uploads as folder, closing(PagePlayer()) as player:
        panel = _Panel(referee, weights, Path(folder), player)
        pages = Blueprint("panel", __name__, static_folder=STATIC, static_url_path="/static")
        pages.get("/")(panel.page)
        pages.post("/judge")(panel.judge)
        pages.post("/play/<int:version>")(panel.play)
        yield pages


class _Panel:
    def __init__(
        self, referee: Referee, weights: Weights | None, folder: Path, player: PagePlayer
    ) -> None:
        self._weights = weights and weights_of(referee.rules, weights)
        self._referee, self._folder, self._player = referee, folder, player
        self._version = 0  # counts the uploads
        self._program: ProgramFiles | None = None
        self._running = Lock()

    def page(self) -> str:
        return template("panel.html").render(
            fields=self._referee.fields,
            limits={"size": MAX_MEGABYTES, "files": numeral(MAX_FILES)},
            settings={
                "maxFiles": MAX_FILES,
                "maxBytes": MAX_MEGABYTES * MEGABYTE,
                "ignored": sorted(CLUTTER),
            },
        )

    def judge(self) -> str:
        request.max_content_length = (MAX_MEGABYTES + 1) * MEGABYTE  # the names take room too
        request.max_form_parts = MAX_FILES + _MOST_OTHER_FIELDS
        form = request.form
        typed = {flag: form.get(flag, "").strip() for flag in ("--opening", *self._referee.fields)}
        kept = KeptProgram(form["main"], form.get("since", 0.0, float)) if "main" in form else None
        with self._running:
            self._program, notes = None, list[Message]()
            try:
                path, notes = self._unpack(_uploaded_files())
                return self._judge_or_ask(path, notes, typed, kept, trust="trust" in form)
            except InputError as error:
                advice = _("{file} is being tested. To test another program, choose it again.")
                ending = [advice.format(file=kept.file)] if kept else []
                sentences = [error.message, *notes, *ending]
                return template("panel-refusal.html").render(sentences=sentences)

    def play(self, version: int) -> dict[str, object]:
        with self._running:
            if self._program is None or version != self._version:
                return {
                    "outputs": [""],
                    "end": _("Another tab has tested a program since. Test again."),
                }
            return self._player.answer(self._program)

    def _unpack(self, uploads: Iterator[ArchiveMember]) -> tuple[Path, list[Message]]:
        """The uploaded file or folder, with any ZIP unpacked, and notes on what was left out."""
        shutil.rmtree(self._folder / str(self._version), ignore_errors=True)
        self._version += 1
        folder = self._folder / str(self._version)
        folder.mkdir(parents=True)
        notes = extract(uploads, folder)
        contents = list(folder.iterdir())
        return contents[0] if len(contents) == 1 else folder, notes

    def _judge_or_ask(
        self,
        path: Path,
        notes: list[Message],
        typed: Mapping[str, str],
        kept: KeptProgram | None,
        *,
        trust: bool,
    ) -> str:
        """The judgement or, if it may be that of the wrong program, a question in its place."""
        dates = saving_dates(path) if path.is_dir() else {}
        wanted = kept.file if kept and kept.file in dates else None
        judgement = self._referee.judge(ProgramFiles(path, wanted, trust), typed)
        main = judgement.main
        if dates and (reason := reason_to_ask(main, kept, dates)):
            programs = {file: dates[file] for file in (main.file, *main.others)}
            return template("panel-question.html").render(reason=reason, programs=programs)
        self._program = ProgramFiles(path, main.file or None, trust, self._version)
        return self._result(judgement, path, notes)

    def _result(self, judgement: Judgement, path: Path, notes: list[Message]) -> str:
        rulings = judgement.rules
        evidence = [slip.evidence for slip in (*slips(rulings), *slips(rulings, "unsure"))]
        named = dict.fromkeys(line.file for item in evidence for line in item.source)
        return template("panel-result.html").render(
            judgement=judgement,
            grade=self._weights and grade_sentence(suggested_grade(rulings, self._weights)),
            rules={rule.code: rule for rule in self._referee.rules},
            notes=[*notes, *judgement.notes],
            footnotes=_footnotes(judgement),
            flags=sorted({flag for item in evidence for flag in item.flags}),
            sources=dict(_texts(path if path.is_dir() else path.parent, list(named))),
            for_map=self._referee.for_map(judgement),
            version=self._version,
        )


def _footnotes(judgement: Judgement) -> list[Message]:
    """What was not checked, and whether the program ran unconfined."""
    notes = replace(judgement, main=MainFile(), notes=()).all_notes  # the others are shown above
    unconfined = why_unconfined() if judgement.runs else None
    return [*notes, unconfined] if unconfined else list(notes)


def _uploaded_files() -> Iterator[ArchiveMember]:
    """The files of the request. An upload carries no date, so the page sends those in a field."""
    dates = iter(request.form.get("dates", "").split())
    for upload in request.files.getlist("file"):
        content, date = upload.read(), next(dates, "")
        name, saved_at = PurePosixPath(upload.filename or ""), None
        with suppress(ValueError):
            saved_at = float(date)
        yield ArchiveMember(name, len(content), partial(io.BytesIO, content), saved_at)


def _texts(folder: Path, names: list[str]) -> Iterator[tuple[str, str]]:
    for name in names:
        with suppress(InputError):  # the slip still shows its own line
            yield name, decode(read_bytes(folder / name, MAX_MEGABYTES))
