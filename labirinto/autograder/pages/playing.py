"""Playing a student's program from a page, confined as it is when it is judged."""

import threading
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from flask import abort, request

from labirinto.autograder.running.errors import NotPlayedError, breakdown
from labirinto.autograder.running.host import HostedProgram, hosted
from labirinto.autograder.running.transcript import Transcript
from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.common.text import printable

_MOST_SHOWN = 20_000  # characters of one turn


@dataclass(frozen=True)
class ProgramFiles:
    """What to play. `version` is any value that changes whenever the files change."""

    path: Path = field(compare=False)  # needed only while a request is answered
    main: str | None = None
    trust: bool = False
    version: object = None


class _Request(msgspec.Struct):
    keys: list[str]


class PagePlayer:
    """Keeps the last program compiled, so that each line typed is answered at once."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._stack = ExitStack()
        self._loaded: tuple[ProgramFiles, HostedProgram] | None = None

    def answer(self, program: ProgramFiles) -> dict[str, object]:
        """The reply to the request that `player.js` is making: the game with the keys it sent."""
        try:
            keys = msgspec.json.decode(request.get_data(), type=_Request).keys
        except msgspec.DecodeError:
            abort(400)
        try:
            game = self._play(program, keys)
        except NotPlayedError as error:
            self.close()  # it may have used up its time, and the next game starts afresh
            return {"outputs": [_shown(error.evidence.printed)], "end": str(error.evidence.message)}
        except InputError as error:
            return {"outputs": [""], "end": error.message}
        return {"outputs": list(map(_shown, game.outputs)), "end": _shown(_ending(game))}

    def close(self) -> None:
        """End the program, and remove its files."""
        with self._lock:
            self._loaded = None
            self._stack.close()

    def _play(self, program: ProgramFiles, keys: list[str]) -> Transcript:
        with self._lock:
            if not self._loaded or self._loaded[0] != program:
                self.close()
                opening = hosted(program.path, main=program.main, trust=program.trust)
                self._loaded = program, self._stack.enter_context(opening)
            return self._loaded[1].play(keys)


def _ending(game: Transcript) -> str:
    """How the game ended, or nothing if it waits for a line."""
    match game.ending:
        case "waiting":
            return ""
        case "finished":
            return _("The program ended.")
        case "crashed":
            return _("The program crashed: {error}").format(error=game.error)
    return str(breakdown(game.ending))


def _shown(output: str) -> str:
    return printable(output[:_MOST_SHOWN].expandtabs(4))
