"""Getting a Python program ready for its host."""

import sys
import traceback
import warnings
from pathlib import Path

from labirinto.common.programs.errors import CompileError
from labirinto.common.programs.project import Project
from labirinto.common.programs.sources import Source
from labirinto.common.programs.workshop import FILES, TURN_SECONDS, Workshop

_HOST = Path(__file__).with_name("hosts") / "python_host.py"


def prepare(project: Project, folder: Path) -> tuple[Workshop, list[str]]:
    """Copy the project's sources to the folder. Tells the command that hosts them."""
    prefixes = dict.fromkeys([sys.base_prefix, sys.prefix])
    parts = ("bin", "lib", "lib64", "pyvenv.cfg")
    workshop = Workshop(folder, tuple(Path(prefix, part) for prefix in prefixes for part in parts))
    for source in project.sources:
        _check_syntax(source)
        workshop.write(FILES / source.path, source.text.encode())
    workshop.write(_HOST.name, _HOST.read_bytes())
    files = workshop.scratch / FILES
    return workshop, [
        *(sys.executable, "-s", "-P", "-B", "-X", "utf8", "-W", "ignore"),
        *map(str, (workshop.inside / _HOST.name, files, files / project.main.path, TURN_SECONDS)),
    ]


def _check_syntax(source: Source) -> None:
    try:
        with warnings.catch_warnings(action="ignore"):
            # The brackets keep Python from quoting a file of that name in the current folder.
            compile(source.text, f"<{source.path.name}>", "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        complaint = "".join(traceback.format_exception_only(error)).rstrip()
        raise CompileError(complaint.replace(f"<{source.path.name}>", source.path.name)) from None
