"""Loading the student's modules, with their calls to the host."""

import ast
import re
from functools import lru_cache
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from .instrumentation import add_catch_hooks, add_lap_hooks, add_trace_hooks
from .program import FIRST_LINES, FOLDER


def code_of(file: str) -> CodeType:
    return compiled(file, Path(file).read_bytes(), Loader.is_tracing and file in FIRST_LINES)


@lru_cache(maxsize=1024)
def compiled(file: str, content: bytes, is_traced: bool) -> CodeType:
    """The file's code, with its calls to the host."""
    tree = ast.parse(content.decode(), file)
    if is_traced:
        add_trace_hooks(tree, FIRST_LINES[file])
    if file in FIRST_LINES:
        add_lap_hooks(tree, FIRST_LINES[file])
    add_catch_hooks(tree)
    return compile(ast.fix_missing_locations(tree), file, "exec")


class Loader(SourceFileLoader):
    """Loads the student's modules, and records their names so that each game can reload them."""

    loaded: set[str] = set()  # noqa: RUF012
    is_tracing = False

    def get_code(self, fullname: str) -> CodeType:
        self.loaded.add(fullname)
        return code_of(self.path)


class Finder(FileFinder):
    """Finds the student's modules. One such as `aux.py` was unpacked as `_aux.py`, for Windows."""

    def find_spec(self, fullname: str, target: ModuleType | None = None) -> ModuleSpec | None:
        package, dot, name = fullname.rpartition(".")
        if not re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d", name):
            return super().find_spec(fullname, target)
        spec = super().find_spec(f"{package}{dot}_{name}", target)
        if spec:
            spec.name = fullname
            spec.loader = spec.loader and Loader(fullname, str(spec.origin))
        return spec or super().find_spec(fullname, target)


def find_own_modules(folder: str) -> FileFinder:
    if not Path(folder).resolve().is_relative_to(FOLDER):
        raise ImportError
    return Finder(folder, (Loader, [".py"]))
