"""Undo and redo. Every text that was ever on the board can be reached again."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from labirinto.editor.board import Board


@dataclass(frozen=True)
class UndoHistory:
    """The current board, the earlier ones, and those that were undone."""

    present: Board
    past: tuple[Board, ...] = ()
    future: tuple[Board, ...] = ()
    typing: object = None  # if the latest edit was typed, an id of that visit to the text field

    def then(self, board: Board, typing: object = None) -> UndoHistory:
        """The history after an edit. All that is typed during one visit to a field is one step."""
        if board == self.present:
            return self
        if typing is not None and typing == self.typing and not self._would_lose_text(board):
            return UndoHistory(board, self.past, (), typing)
        # A copy does not have the board's cached graph, which takes most of the memory.
        present = replace(self.present)
        if undone := tuple(self._undone_with_texts()):
            return UndoHistory(board, (*self.past, present, *undone, present), (), typing)
        return UndoHistory(board, (*self.past, present), (), typing)

    def undo(self) -> UndoHistory:
        if not self.past:
            return self
        return UndoHistory(self.past[-1], self.past[:-1], (self.present, *self.future))

    def redo(self) -> UndoHistory:
        if not self.future:
            return self
        return UndoHistory(self.future[0], (*self.past, self.present), self.future[1:])

    def _would_lose_text(self, board: Board) -> bool:
        """Whether merging this edit into the current step would put a text out of undo's reach."""
        others = (self.past[-1].texts | board.texts) - self.present.texts
        replaced = self.present.texts - board.texts
        return not all(any(_is_subsequence(old, text) for text in others) for old in replaced)

    def _undone_with_texts(self) -> Iterator[Board]:
        """The undone boards that a new edit must keep, because no other board has their text."""
        seen = self.present.texts
        for board in self.future:
            if not board.texts <= seen:
                seen |= board.texts
                yield board


def _is_subsequence(short: str, long: str) -> bool:
    """Whether adding characters to the first text can make the second."""
    rest = iter(long)
    return all(character in rest for character in short)
