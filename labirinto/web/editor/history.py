"""Undo and redo: the boards that were, the one that is, and those that were undone."""

from __future__ import annotations

from dataclasses import dataclass, replace

from labirinto.web.editor.board import Board


@dataclass(frozen=True)
class History:
    present: Board
    past: tuple[Board, ...] = ()
    future: tuple[Board, ...] = ()
    typing: object = None  # the text field in which the latest edit was typed

    def then(self, board: Board, typing: object = None) -> History:
        """The history after an edit. A run of typing in one field is one step."""
        if board == self.present:
            return self
        if typing is not None and typing == self.typing:
            return History(board, self.past, (), typing)
        # A copy leaves behind the graph that the board has cached, which is most of its weight.
        return History(board, (*self.past, replace(self.present)), (), typing)

    def undo(self) -> History:
        if not self.past:
            return self
        return History(self.past[-1], self.past[:-1], (self.present, *self.future))

    def redo(self) -> History:
        if not self.future:
            return self
        return History(self.future[0], (*self.past, self.present), self.future[1:])
