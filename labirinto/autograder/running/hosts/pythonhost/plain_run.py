"""Runs a program as `python jogo.py` does. It takes the same arguments as the host."""

import json
import runpy
import site
import sys
from pathlib import Path

from .data_files import find_files_as_windows_does

MOST_MEMORY = 1_000_000_000

if __name__ == "__main__":
    root = Path(sys.argv[1]).resolve()
    main = root / "files" / json.loads((root / "sources.json").read_bytes())[0]
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    find_files_as_windows_does()
    sys.path = [str(main.parent), str(root / "files"), *sys.path, *sys.argv[2:]]
    sys.argv = [str(main)]
    site.setquit()
    runpy.run_path(str(main), run_name="__main__")
