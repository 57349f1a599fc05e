"""Reading and writing maze files. Reading goes by a file's content, and writing by its suffix."""

from pathlib import Path

from labirinto.common.errors import FilePath, InputError, blaming
from labirinto.common.language import _
from labirinto.common.reading import read_bytes
from labirinto.common.writing import write_bytes
from labirinto.files.catalog import DRAWING, WRITERS, recognise
from labirinto.files.shipped import is_shipped, locate
from labirinto.formats import drawing
from labirinto.formats.protocol import Content, Hints, Written
from labirinto.maze import Maze
from labirinto.maze.attributes import edge_keys, losses
from labirinto.maze.from_graph import as_maze
from labirinto.maze.graph import AnyGraph

MAX_MEGABYTES = 200
_NO_HINTS = Hints()


def load(
    path: FilePath,
    *,
    start: int | str | None = None,
    exit: int | str | None = None,
    wall: str | None = None,
) -> Maze:
    """The maze in a file of any readable format.

    Args:
        path: the file; or "facil", "medio" or "dificil", for a maze that comes with the package.
        start, exit: a number, a mark or "column,row", if the file does not say, or to overrule it.
        wall: the characters that are wall in a block drawing.

    >>> _size = Path("maze.txt").write_text("#####\\n#A B#\\n#####")
    >>> labirinto.load("maze.txt", start="B").start
    2
    >>> labirinto.load("medio").name
    'O palácio de Creta'
    """
    first, last = (None if hint is None else str(hint).strip() for hint in (start, exit))
    file = locate(path) if isinstance(path, str) else Path(path)
    with blaming(path):
        content = Content(read_bytes(file, MAX_MEGABYTES), file.suffix.lower(), is_shipped(file))
        return recognise(content).read(content, Hints(first, last, wall))


def parse(data: bytes, hints: Hints = _NO_HINTS, suffix: str = "") -> Maze:
    """The maze in a file's bytes. The suffix only helps to explain a file that is broken."""
    content = Content(data, suffix.lower())
    return recognise(content).read(content, hints)


def writable_suffix(path: FilePath) -> str:
    """The path's suffix, in lower case. Raises InputError if we cannot write that format."""
    suffix = Path(path).suffix.lower()
    if suffix not in WRITERS:
        message = _("The name must end in one of {suffixes}. For a picture, use labirinto draw.")
        raise InputError(message.format(suffixes=", ".join(WRITERS)), file=path)
    return suffix


def encode(maze: Maze, suffix: str) -> Written:
    """The maze in the format of that suffix."""
    maze, left_out = maze.storable()
    data, format_losses = WRITERS[suffix](maze)
    if suffix != ".graphml":  # no other format has a place for the attributes of edges
        left_out += losses(edge_keys(maze.graph))
    return Written(data, format_losses + left_out)


def rewrite(maze: Maze, original: Content) -> Written | None:
    """Encode the maze in the same format as `original`, or return None if we cannot write it.

    A drawing keeps its comments.
    """
    found = recognise(original)
    if found is DRAWING:
        return drawing.rewrite(maze, original)
    return encode(maze, found.suffix) if found.suffix else None


def save(maze: Maze | AnyGraph, path: FilePath) -> list[str]:
    """Write the maze, replacing any file there, and return what its format left out.

    Args:
        maze: the maze, or the NetworkX graph, to write.
        path: the file, whose suffix picks the format.

    >>> labirinto.save(labirinto.generate(seed=1), "maze.csv")
    []
    """
    settled = as_maze(maze)
    data, left_out = encode(settled, writable_suffix(path))
    write_bytes(path, data)
    # Settling a graph leaves out each edge that repeats a direction, and adds a finding for it.
    known = len(maze.source.findings) if isinstance(maze, Maze) else 0
    return left_out + [found.message for found in settled.source.findings[known:]]
