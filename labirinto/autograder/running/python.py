"""Getting a Python program ready for its host."""

import json
import site
import sys
import warnings
from collections.abc import Mapping
from pathlib import Path

from labirinto.autograder.running.compile_errors import python_error
from labirinto.autograder.running.connection import LINES_PER_FILE
from labirinto.autograder.running.finding.project import Project
from labirinto.autograder.running.literals import changed_file, source_literals
from labirinto.autograder.running.outline import loops_in
from labirinto.autograder.running.sandbox.workdir import FILES
from labirinto.autograder.running.sources import SourceFile
from labirinto.autograder.running.trace import Change, NumberLiteral

_HOST = Path(__file__).with_name("hosts") / "pythonhost"
_START_HOST = (
    "import sys; sys.path.append(sys.argv.pop(1)); from pythonhost.{module} import main; main()"
)


class PythonBuild:
    """A Python program: the files that its host needs, and the command that starts it."""

    def __init__(self, project: Project) -> None:
        # A virtual environment reaches its Python through links that do not exist in the sandbox,
        # so the real paths are used.
        self._python, home = Path(sys.executable).resolve(), Path(sys.base_prefix).resolve()
        self._libraries = [Path(name).resolve() for name in site.getsitepackages()]
        self._sources, self._place_of = project.sources, project.place_of
        self.runtime = self._python, home / "lib", home / "lib64", *self._libraries
        self.files = {f"pythonhost/{file.name}": file.read_bytes() for file in _HOST.glob("*.py")}
        places = [str(project.place_of(source.path)) for source in project.sources]
        self.files["sources.json"] = json.dumps(places).encode()
        for source, place in zip(project.sources, places, strict=True):
            _check_syntax(source)
            self.files[f"{FILES}/{place}"] = source.text.encode()
        idle_loops = [
            index * LINES_PER_FILE + loop.first
            for index, source in enumerate(project.sources)
            for loop in loops_in(source)
            if loop.is_idle
        ]
        self.files["idle-loops.json"] = json.dumps(idle_loops).encode()

    def command(self, root: Path) -> list[str]:
        return self._running("host", root)

    def plain_command(self, root: Path, locale: str) -> list[str]:
        """The command that runs the program on its own. Only Java is given a locale."""
        return self._running("plain_run", root)

    def traced_files(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        """No file is needed, because the Python host adds the tracer's calls by itself."""
        return {}

    def literals(self) -> list[NumberLiteral]:
        return [found for source in self._sources for found in source_literals(source).values()]

    def changed_files(self, change: Change) -> dict[str, bytes]:
        file = f"{FILES}/{self._place_of(change.literal.line.file)}"
        return {file: changed_file(self.files[file], change)}

    def _running(self, module: str, root: Path) -> list[str]:
        options = "-S", "-P", "-B", "-u", "-X", "utf8", "-W", "ignore"
        start = "-c", _START_HOST.format(module=module)
        return [str(self._python), *options, *start, *map(str, (root, *self._libraries))]


def _check_syntax(source: SourceFile) -> None:
    try:
        with warnings.catch_warnings(action="ignore"):
            # Without the angle brackets, Python's error could quote a line from a file of the same
            # name in the current folder.
            compile(source.text, f"<{source.path.name}>", "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise python_error(error, source) from None
