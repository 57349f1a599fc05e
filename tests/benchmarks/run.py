"""Times labirinto beside its peers in one run, and prints the ratios of docs/performance.md.

python -m tests.benchmarks.run [NAME...]

Each module here lists its functions in `BENCHMARKS`. They run in an empty folder.
"""

import compileall
import contextlib
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import labirinto
import milhao

if __name__ == "__main__":
    names = sorted(file.stem for file in Path(__file__).parent.glob("*.py"))
    modules = [import_module(f"tests.benchmarks.{name}") for name in names]
    jobs = {job.__name__: job for module in modules for job in getattr(module, "BENCHMARKS", ())}
    for package in labirinto, milhao:  # as pip does when it installs
        compileall.compile_dir(Path(package.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for name in sys.argv[1:] or jobs:
            jobs[name]()
