"""The editor's only mutable state: a history of boards, and the file that is saved after each."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.editor import files
from labirinto.editor.board import Board
from labirinto.editor.checklist import checklist
from labirinto.editor.history import UndoHistory
from labirinto.editor.requests import apply, notice, typing_visit
from labirinto.editor.view import view
from labirinto.formats.protocol import Hints
from labirinto.maze import MIN_CROSSROADS

_PROBLEM_KINDS = {files.ConflictError: "conflict", files.ProtectedError: "protected"}


class Session:
    """A maze being edited. Every tab shows this same one."""

    def __init__(self, path: Path, hints: Hints, min_crossroads: int = MIN_CROSSROADS) -> None:
        self.file, self._saved = files.open_file(path, hints)
        self.min_crossroads = min_crossroads
        self._history = UndoHistory(self._saved)
        self._revision = 0  # counts the boards shown, so that no tab edits one that it has not seen
        self._problem: InputError | None = None  # why the board cannot be saved

    @property
    def board(self) -> Board:
        return self._history.present

    @property
    def has_unsaved_work(self) -> bool:
        return self.board != self._saved

    def perform(self, request: Any) -> str | None:
        """Do what the page asks, and return a notice for the user if there is one.

        If the request is refused, this raises `InputError` and changes nothing.
        """
        match request:
            case {"revision": revision} if revision != self._revision:
                self._look_at_file()
                raise InputError(_("Another tab changed the maze. Here it is now; try again."))
            case {"do": "look"}:
                return self._look_at_file()
        try:
            return self._carry_out(request)
        finally:
            self._try_to_save()

    def state(self) -> dict[str, object]:
        """Everything that the page shows, except the checklist, which is slower to make."""
        return {
            "revision": self._revision,
            "board": view(self.board),
            "canUndo": bool(self._history.past),
            "canRedo": bool(self._history.future),
            "file": self.file.path.name,
            "folder": str(self.file.folder.resolve()),
            "isNew": not self.file.data,
            "hasUnsavedWork": self.has_unsaved_work,
            "problem": self._describe(self._problem) if self._problem else None,
        }

    def checklist_job(self) -> Callable[[], dict[str, object]]:
        """A function that makes the checklist of this moment, and can run while edits go on."""
        is_readable = self._problem is None or isinstance(self._problem, files.ProtectedError)
        is_saved = is_readable and not self.has_unsaved_work
        return partial(checklist, self.board, self.file, self.min_crossroads, is_saved=is_saved)

    def _carry_out(self, request: Any) -> str | None:
        match request:
            case {"do": "undo"}:
                self._advance(self._history.undo())
            case {"do": "redo"}:
                self._advance(self._history.redo())
            case {"do": "reload"}:
                self._reload()
            case {"do": "overwrite"}:
                return self._overwrite()
            case {"do": "copy", "name": str(name)}:
                return self._copy(name)
            case _:
                before, after = self.board, apply(self.board, request)
                self._advance(self._history.then(after, typing_visit(request)))
                return notice(request, before, after)
        return None

    def _describe(self, problem: InputError) -> dict[str, str]:
        kind = _PROBLEM_KINDS.get(type(problem), "failed")
        return {"kind": kind, "message": problem.message, "freeName": files.free_name(self.file)}

    def _advance(self, history: UndoHistory) -> None:
        self._revision += history is not self._history
        self._history = history

    def _look_at_file(self) -> str | None:
        """Reload the file if another program has changed it, unless there is unsaved work."""
        self._try_to_save()
        if self.has_unsaved_work or not isinstance(self._problem, files.ConflictError):
            return None
        try:
            self._reload()
        except InputError as error:
            self._problem = files.ConflictError(f"{self._problem.message}\n{error}")
            return None
        self._try_to_save()
        return _("The file changed outside this page. Here it is now; Undo goes back.")

    def _reload(self) -> None:
        self.file, self._saved = files.open_file(self.file.path, self.file.hints)
        self._advance(self._history.then(self._saved))

    def _overwrite(self) -> str | None:
        """Replace the version in the file, and keep that version as a step of undo.

        A version that no board can hold, such as one with a syntax error, goes to a backup file.
        """
        board = self.board
        try:
            file, theirs = files.open_file(self.file.path, self.file.hints)
            files.ensure_replaceable(file)
        except InputError:
            file, backup = files.back_up(self.file)
            self._save(file)
            return _("The version that was replaced is kept in {file}.").format(file=backup.name)
        self._save(file)
        self._advance(self._history.then(theirs).then(board))
        return None

    def _copy(self, name: str) -> str | None:
        first = self.file
        self._save(files.new_copy(first, name))
        if files.has_comments(first) and not files.has_comments(self.file):
            message = _("The copy has none of the // comments. They are still in {file}.")
            return message.format(file=first.path.name)
        return None

    def _save(self, file: files.File) -> None:
        self.file, self._saved = files.save(file, self.board), self.board

    def _try_to_save(self) -> None:
        """Save what is not saved, or note why it cannot be."""
        self._problem = None
        try:
            if self.has_unsaved_work:
                self._save(self.file)
            else:
                files.ensure_replaceable(self.file)
        except InputError as error:
            self._problem = error
