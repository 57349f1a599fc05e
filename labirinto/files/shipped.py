"""The mazes that come with the package."""

from pathlib import Path

from labirinto.common.text import fold

# Each maze's name, by difficulty. The difficulty is accepted as a name too.
SHIPPED = {"easy": "facil", "medium": "medio", "hard": "dificil"}
DEFAULT = "medio"


def locate(name: str) -> Path:
    """The path of the file with that name or, if there is none, of the shipped maze so named."""
    maze = SHIPPED.get(fold(name), fold(name))
    return (
        shipped_file(maze) if maze in SHIPPED.values() and not Path(name).is_file() else Path(name)
    )


def shipped_file(name: str) -> Path:
    """The file of a shipped maze: inside an installed package, or beside it in a checkout."""
    package = Path(__file__).parent.parent
    folder = package / "mazes" if (package / "mazes").is_dir() else package.parent / "mazes"
    return folder / f"{name}.json"


def is_shipped(path: Path) -> bool:
    """Whether the file is one of the shipped mazes."""
    return path.resolve() in [shipped_file(name).resolve() for name in SHIPPED.values()]
