"""`check --fix`: rewriting a JSON file with the missing sides of its passages."""

from labirinto.checks.repair import repair
from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.common.reading import read_bytes
from labirinto.common.writing import write_bytes
from labirinto.files import MAX_MEGABYTES
from labirinto.files.catalog import JSON, recognise
from labirinto.formats import json_file
from labirinto.formats.protocol import Content, Hints
from labirinto.maze import Maze


def fix_file(name: str, maze: Maze) -> list[str]:
    """Repair in place the JSON file that the maze was read from. Returns notes on what was done."""
    if not repair(maze)[1]:
        return []
    try:
        content = Content(read_bytes(name, MAX_MEGABYTES))
        if recognise(content) is not JSON:
            raise InputError(_("--fix rewrites only JSON files."))
        if any(found.code == "duplicate-key" for found in maze.source.findings):
            raise InputError(_("A key appears twice. Remove one, then run --fix again."))
        # Read the file again without the options, so that --start and --exit are not saved in it.
        mended, additions = repair(json_file.read(content, Hints()))
        write_bytes(name, json_file.write(mended).data)
    except InputError as error:
        return [_("{file}: not fixed. {reason}").format(file=name, reason=error.message)]
    message = _('{file}: added "{key}": {there} to crossroads {here}.')
    return [message.format(file=name, key=way, there=b, here=a) for a, way, b in additions]
