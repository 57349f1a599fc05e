"""The "Test my program" panel: `judge`, for a program that is chosen in the browser's dialog.

The page uploads the files, so no request names a path on this computer. The latest upload is kept
in a temporary folder, to be played.
"""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from threading import Lock

from flask import Blueprint, request
from werkzeug.datastructures import FileStorage
from werkzeug.exceptions import RequestEntityTooLarge

from labirinto.autograder.judging.scoring import (
    Weights,
    grade_sentence,
    suggested_grade,
    weights_of,
)
from labirinto.autograder.judging.slips import slips
from labirinto.autograder.judging.verdicts import Judgement, Rule
from labirinto.autograder.pages.panel_words import MAX_FILES, MAX_MEGABYTES, panel_words
from labirinto.autograder.pages.playing import Player, Program
from labirinto.autograder.pages.rendering import STATIC, template
from labirinto.autograder.runner.archives import ArchiveMember, extract
from labirinto.autograder.runner.sandbox import why_unconfined
from labirinto.common.errors import InputError
from labirinto.common.folders import CLUTTER
from labirinto.common.reading import MEGABYTE, decode, read_bytes


@dataclass(frozen=True)
class Referee:
    """All that the panel knows of a game."""

    rules: Sequence[Rule]
    judge: Callable[[Program, Mapping[str, str]], Judgement]  # takes the text of each field too
    fields: Mapping[str, str]  # the flags that the user may fill in, and the label of each
    # What a page that frames the panel is told of a judgement, to draw it on a map.
    for_map: Callable[[Judgement], object] = lambda _judgement: None


@contextmanager
def panel_pages(referee: Referee, weights: Weights | None = None) -> Iterator[Blueprint]:
    """The panel's addresses. No program or uploaded file is left when the block ends.

    Given the teacher's `weights`, the panel also tells the grade that would be suggested.
    """
    uploads = tempfile.TemporaryDirectory(prefix="labirinto-", ignore_cleanup_errors=True)
    with uploads as folder, closing(Player()) as player:
        panel = _Panel(referee, weights, Path(folder), player)
        pages = Blueprint("panel", __name__, static_folder=STATIC, static_url_path="/static")
        pages.get("/")(panel.page)
        pages.post("/judge")(panel.judge)
        pages.post("/play/<int:version>")(panel.play)
        pages.register_error_handler(RequestEntityTooLarge, _too_large)
        yield pages


class _Panel:
    def __init__(
        self, referee: Referee, weights: Weights | None, folder: Path, player: Player
    ) -> None:
        self._weights = weights and weights_of(referee.rules, weights)
        self._referee, self._folder, self._player = referee, folder, player
        self._version = 0  # counts the uploads
        self._program: Program | None = None
        self._running = Lock()

    def page(self) -> str:
        settings = {
            "maxFiles": MAX_FILES,
            "maxBytes": MAX_MEGABYTES * MEGABYTE,
            "ignored": sorted(CLUTTER),
            "words": panel_words(),
        }
        fields = self._referee.fields
        return template("panel.html").render(panel=panel_words(), fields=fields, settings=settings)

    def judge(self) -> str:
        request.max_content_length = (MAX_MEGABYTES + 1) * MEGABYTE  # the names take room too
        request.max_form_parts = MAX_FILES + len(self._referee.fields) + 2
        typed = {flag: request.form.get(flag, "").strip() for flag in self._referee.fields}
        main, trust = request.form.get("main"), "trust" in request.form
        with self._running:
            self._program, notes = None, list[str]()
            try:
                path, notes = self._unpack(request.files.getlist("file"))
                judgement = self._referee.judge(Program(path, main, trust), typed)
            except InputError as error:
                return _refusal(error.message, *notes)
            self._program = Program(path, judgement.main.file or None, trust, self._version)
            return self._result(judgement, path, notes)

    def play(self, version: int) -> dict[str, object]:
        with self._running:
            if self._program is None or version != self._version:
                return {"outputs": [""], "end": panel_words()["replaced"]}
            return self._player.answer(self._program)

    def _unpack(self, uploads: list[FileStorage]) -> tuple[Path, list[str]]:
        """The uploaded file or folder, with any ZIP unpacked, and notes on what was left out."""
        shutil.rmtree(self._folder / str(self._version), ignore_errors=True)
        self._version += 1
        folder = self._folder / str(self._version)
        folder.mkdir(parents=True)
        notes = extract(map(_member, uploads), folder)
        contents = list(folder.iterdir())
        return contents[0] if len(contents) == 1 else folder, notes

    def _result(self, judgement: Judgement, path: Path, notes: list[str]) -> str:
        rulings = judgement.rules
        evidence = [slip.evidence for slip in (*slips(rulings), *slips(rulings, "unsure"))]
        named = dict.fromkeys(line.file for item in evidence for line in item.source)
        return template("panel-result.html").render(
            panel=panel_words(),
            rulings=rulings,
            grade=self._weights and grade_sentence(suggested_grade(rulings, self._weights)),
            rules={rule.code: rule for rule in self._referee.rules},
            main=judgement.main,
            notes=[*notes, *judgement.notes, judgement.runs and why_unconfined()],
            flags=sorted({flag for item in evidence for flag in item.flags}),
            sources=dict(_texts(path if path.is_dir() else path.parent, list(named))),
            for_map=self._referee.for_map(judgement),
            version=self._version,
        )


def _member(upload: FileStorage) -> ArchiveMember:
    size = upload.stream.seek(0, os.SEEK_END)
    upload.stream.seek(0)
    return ArchiveMember(PurePosixPath(upload.filename or ""), size, lambda: upload.stream)


def _texts(folder: Path, names: list[str]) -> Iterator[tuple[str, str]]:
    for name in names:
        with suppress(InputError):  # the slip still shows its own line
            yield name, decode(read_bytes(folder / name, MAX_MEGABYTES))


def _refusal(*sentences: str) -> str:
    return template("panel-refusal.html").render(sentences=sentences)


def _too_large(_error: Exception) -> tuple[str, int]:
    return _refusal(panel_words()["too_large"]), 413
