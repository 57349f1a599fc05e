"""The graded folders that earlier commits wrote.

Each ZIP has the folder, `notas/`, and what that commit's `grade --json` said of it. They are
zipped so that no checkout changes their line ends.
"""

import json
from importlib import import_module
from pathlib import Path
from zipfile import ZipFile

from labirinto.autograder.classroom.store.folder import GradedFolder
from labirinto.autograder.pages.report import PAGES


def unpacked(commit, game):
    """Put `notas/` in the current folder, and give what `grade --json` said of it."""
    with ZipFile(Path(__file__).with_name(commit) / f"{game}.zip") as archive:
        archive.extractall()
    return json.loads(Path("grade.json").read_bytes())


def opened(game):
    module = {"labirinto": "labirinto.referee.classwork", "milhao": "milhao.classwork"}[game]
    return GradedFolder(Path("notas"), import_module(module).exercise, PAGES)
