"""Playing a student's program many times, in a separate process that is called the host."""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path

from labirinto.autograder.message import Message
from labirinto.autograder.running.connection import Connection, GameRequest
from labirinto.autograder.running.errors import MissingDependencyError, NotPlayedError
from labirinto.autograder.running.finding.project import Project, find_project
from labirinto.autograder.running.java import JavaBuild
from labirinto.autograder.running.java.bytecode import TooLargeError
from labirinto.autograder.running.literals import changed_file, data_literals
from labirinto.autograder.running.plain_run import PlainRun
from labirinto.autograder.running.python import PythonBuild
from labirinto.autograder.running.sandbox.bubblewrap import can_confine
from labirinto.autograder.running.sandbox.processes import Child
from labirinto.autograder.running.sandbox.risks import refuse_risks
from labirinto.autograder.running.sandbox.workdir import FILES, Workdir, temporary_folder
from labirinto.autograder.running.trace import Change, NumberLiteral, Trace
from labirinto.autograder.running.transcript import Line, Transcript
from labirinto.common.errors import FilePath

# The processor time allowed between two reads. It is long because some programs pause with a busy
# loop. To save time, the short limit is used once a program has hung, and for games in which a
# number of the program was changed.
_TURN_MILLISECONDS, _SHORT_TURN_MILLISECONDS = 5500, 250
UNITED_STATES, BRAZIL = "en-US", "pt-BR"
_MOST_SHOWN = 2000  # characters of a plain run
_SEEDS = range(5)  # Five games with different seeds show which words of the output are random.
_NORMAL_ENDINGS = ("waiting", "finished")

_CONSOLE = re.compile(r"\bSystem\s*\.\s*console\b")
_NO_FILE = re.compile(r"FileNotFound|NoSuchFile")
_NO_DEPENDENCY = re.compile(
    r"ModuleNotFoundError|UnsupportedOperation: |.*Fontconfig|Error: unsupported locale"
    r"|java\.awt\.(Headless|AWT)|java\.lang\.(UnsatisfiedLink|NoClassDefFound)"
)


@contextmanager
def hosted(
    path: FilePath, *, main: str | None = None, trust: bool = False
) -> Iterator["HostedProgram"]:
    """Find the program in a file, a folder or a ZIP, and get it ready to play."""
    with hosting(find_project(path, main=main), trust=trust) as program:
        if [game.ending for game in program.play_in_both_locales([])] == ["crashed", "waiting"]:
            program.locale = BRAZIL
        yield program


@contextmanager
def hosting(project: Project, *, trust: bool) -> Iterator["HostedProgram"]:
    """Get the program ready to play. Its files and processes are removed afterwards.

    This function, and any game played later, may raise `NotPlayedError` if this program cannot be
    played, or `SetupError` if this computer cannot run any program.
    """
    with temporary_folder() as folder:
        build = (
            JavaBuild(project, folder / "build") if project.main.is_java else PythonBuild(project)
        )
        if not (trust or can_confine()):
            refuse_risks(project.sources)
        with closing(HostedProgram(project, build, folder)) as program:
            _require_no_console(project, program)
            yield program


class HostedProgram:
    """A program that can be played and traced, from any thread.

    Traced games, and games in which a number was changed, run in a second host with its own files
    and limits. So nothing that happens in them can change a verdict.
    """

    def __init__(self, project: Project, build: JavaBuild | PythonBuild, folder: Path) -> None:
        self.project = project
        self.sources = project.sources
        self.played: list[Transcript] = []  # the games with no trace and no change
        self.locale = UNITED_STATES  # the locale of a Java program's next games
        self._build, self._folder = build, folder
        self._data = {
            f"{FILES}/{project.place_of(name)}": data for name, data in project.data.items()
        }
        files = [str(source.path) for source in project.sources]
        self._plain = Connection(lambda: self._start("plain", build.command, {}), files)
        self._instrumented = Connection(
            lambda: self._start("instrumented", build.command, self._traced_files or {}), files
        )
        self._turn_milliseconds = _TURN_MILLISECONDS
        self._is_traceable = True
        self._lock = threading.RLock()
        # Building the files for a change takes longer than a game, and several games often use the
        # same change, so the files are cached.
        self._changed_files = lru_cache(maxsize=4)(self._files_with)

    @property
    def games(self) -> int:
        return len(self.played)

    def play(self, keys: Sequence[str], seed: int = 0, change: Change | None = None) -> Transcript:
        """Play a new game, typing each key as a line. The seed sets the program's random numbers.

        A `change` gives one of the program's `literals` another value. If the changed program
        cannot be played, the game's ending is "halted".
        """
        with self._lock:
            if change:
                with suppress(NotPlayedError, TooLargeError):
                    return self._instrumented.play(self._request(keys, seed, change)).transcript
                return Transcript(tuple(keys), ("",), "halted")
            game = self._plain.play(self._request(keys, seed, None)).transcript
            self.played.append(game)
            if game.ending == "hung":
                self._turn_milliseconds = _SHORT_TURN_MILLISECONDS
        _require_dependencies(game)
        return game

    def trace(
        self, keys: Sequence[str], seed: int = 0, change: Change | None = None
    ) -> Trace | None:
        """Play a new game and record its lines and variables. Return None if tracing fails."""
        with self._lock, suppress(NotPlayedError, TooLargeError):
            if not self._is_traceable or self._traced_files is None:
                return None
            trace = self._instrumented.play(self._request(keys, seed, change, is_traced=True))
            game = trace.transcript
            if not change and game.ending not in _NORMAL_ENDINGS:
                # The tracer may be to blame: it takes time, memory and room on the stack.
                ending = self._instrumented.play(self._request(keys, seed, None)).transcript.ending
                self._is_traceable = ending not in _NORMAL_ENDINGS
                if ending != game.ending:
                    return None
            if len(trace.turns) == len(game.outputs):
                return trace
        return None

    def play_in_both_locales(self, keys: Sequence[str]) -> list[Transcript]:
        """Play the game in the US locale and then in Brazil's. For Python, the list is empty."""
        request = self._request(keys, 0, None)
        locales = (UNITED_STATES, BRAZIL) if self.project.main.is_java else ()
        with self._lock, suppress(NotPlayedError):
            return [self._plain.play(replace(request, locale=each)).transcript for each in locales]
        return []

    def plain_run_if_different(self, keys: Sequence[str]) -> str | None:
        """Run the program without the host, and return its output if it behaves differently.

        Return None if it behaves the same. A program that needs the host's dialogs, console or
        memory limit is not run this way, and gives None too.
        """
        games = [self.play(keys, seed) for seed in _SEEDS]
        needs_host = any(_CONSOLE.search(s.code) or "JOptionPane" in s.words for s in self.sources)
        if needs_host or games[0].ending == "out-of-memory":
            return None
        command = partial(self._build.plain_command, locale=self.locale)
        with closing(self._start("alone", command, {})) as process:
            run = PlainRun(process)
            return None if run.repeats(games) else run.printed[:_MOST_SHOWN]

    @cached_property
    def literals(self) -> tuple[NumberLiteral, ...]:
        """The numbers that a `Change` can replace, in order of file and line."""
        data = self.project.data.items()
        in_data = [found for name, content in data for found in data_literals(str(name), content)]
        return (*sorted(self._build.literals()), *in_data)

    def line_text(self, line: Line) -> str:
        """A line of a source or data file, as it was written."""
        return self.project.text_of(*line)

    def close(self) -> None:
        with self._lock:
            self._plain.close()
            self._instrumented.close()

    def _request(
        self, keys: Sequence[str], seed: int, change: Change | None, *, is_traced: bool = False
    ) -> GameRequest:
        milliseconds = _SHORT_TURN_MILLISECONDS if change else self._turn_milliseconds
        files = self._changed_files(change, is_traced=is_traced) if change else {}
        return GameRequest(tuple(keys), seed, milliseconds, self.locale, is_traced, files)

    def _files_with(self, change: Change, *, is_traced: bool) -> dict[str, bytes]:
        if change.literal.kind == "data":
            file = f"{FILES}/{self.project.place_of(change.literal.line.file)}"
            return {file: changed_file(self._data[file], change)}
        files = self._build.changed_files(change)
        return files | self._build.traced_files(files) if is_traced else files

    @cached_property
    def _traced_files(self) -> dict[str, bytes] | None:
        try:
            return self._build.traced_files(self._build.files)
        except TooLargeError:
            return None

    def _start(
        self, name: str, command: Callable[[Path], list[str]], more: dict[str, bytes]
    ) -> Child:
        """Start a command in a folder with this name, which gets the program's files and `more`."""
        workdir = Workdir(self._folder / name, self._build.runtime)
        workdir.write(self._build.files | self._data | more)
        working_folder = self.project.place_of(self.project.working_folder)
        return workdir.start_host(command(workdir.root), working_folder)


def _require_no_console(project: Project, program: HostedProgram) -> None:
    """Refuse a program that stops because `System.console()` is null, as it is in the host."""
    if any(_CONSOLE.search(source.code) for source in project.sources):
        game = program.play([])
        if game.ending != "waiting":
            message = Message(
                "The program insists on System.console(). Read the keys with a Scanner."
            )
            raise NotPlayedError(message, game.error or game.outputs[-1].strip())


def _require_dependencies(game: Transcript) -> None:
    """Stop judging a program that lacks a library or a file, which its author may well have."""
    gave_up = game.ending == "finished" and len(game.outputs) == 1
    cause = game.exceptions[-1] if gave_up and game.exceptions else game.error
    if _NO_DEPENDENCY.match(cause):
        raise MissingDependencyError(cause)
    if _NO_FILE.search(cause):
        message = Message(
            "The program needs a data file that is not there. Keep the file in the project, "
            "open it by a relative path, and judge the whole folder."
        )
        raise NotPlayedError(message, cause)
