"""The one thing in the editor that changes: a history of boards, and the file kept in step."""

from pathlib import Path
from typing import Any

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.formats.protocol import Hints
from labirinto.web.editor import files
from labirinto.web.editor.board import Board
from labirinto.web.editor.history import History
from labirinto.web.editor.requests import apply, field_typed_in
from labirinto.web.editor.view import view

_TROUBLES = {files.ConflictError: "conflict", files.KeptError: "kept"}


class Session:
    """A maze being edited. Every tab shows this same one."""

    def __init__(self, path: Path, hints: Hints) -> None:
        self.file, self._saved = files.open_file(path, hints)
        self._history = History(self._saved)
        self._revision = 0  # counts the boards shown, so that no tab edits one that it has not seen
        self._trouble: InputError | None = None  # why the file does not hold the board

    @property
    def board(self) -> Board:
        return self._history.present

    @property
    def has_unsaved_work(self) -> bool:
        return self.board != self._saved

    def perform(self, request: Any) -> None:
        """Do what the page asks. A refusal is an `InputError`, and changes nothing."""
        match request:
            case {"do": "look"}:
                pass
            case {"revision": revision} if revision != self._revision:
                raise InputError(_("Another tab changed the maze. Here it is now; try again."))
            case {"do": "undo"}:
                self._advance(self._history.undo())
            case {"do": "redo"}:
                self._advance(self._history.redo())
            case {"do": "reload"}:
                self.file, self._saved = files.open_file(self.file.path, Hints())
                self._advance(self._history.then(self._saved))
            case {"do": "overwrite"}:
                self._save(files.as_it_is_now(self.file))
            case {"do": "copy", "name": str(name)}:
                self._save(files.beside(self.file, name))
            case _:
                board = apply(self.board, request)
                self._advance(self._history.then(board, field_typed_in(request)))
        self._keep_in_step()

    def state(self) -> dict[str, object]:
        """All that the page shows but the review, which takes longer."""
        return {
            "revision": self._revision,
            "board": view(self.board),
            "canUndo": bool(self._history.past),
            "canRedo": bool(self._history.future),
            "file": self.file.path.name,
            "folder": str(self.file.folder.resolve()),
            "notes": self.file.notes,
            "isNew": not self.file.known,
            "hasUnsavedWork": self.has_unsaved_work,
            "trouble": self._describe(self._trouble) if self._trouble else None,
        }

    def _describe(self, trouble: InputError) -> dict[str, str]:
        kind = _TROUBLES.get(type(trouble), "failed")
        return {"kind": kind, "message": trouble.message, "freeName": files.free_name(self.file)}

    def _advance(self, history: History) -> None:
        self._revision += history is not self._history
        self._history = history

    def _save(self, file: files.File) -> None:
        self.file, self._saved = files.save(file, self.board), self.board

    def _keep_in_step(self) -> None:
        """Save what is not saved, or note what stands in the way."""
        self._trouble = None
        try:
            if self.has_unsaved_work:
                self._save(self.file)
            else:
                files.ensure_ours(self.file)
        except InputError as error:
            self._trouble = error
