"""The settings (themes) of generated mazes. Each is a file of texts in `settings/`."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from labirinto.maze.compass import PORTUGUESE_NAME, Direction

_HERE = Path(__file__).parent
SETTING_FILES = sorted(_HERE.glob("settings/*.toml"))

Peril = list[str]  # a warning, and the death that it warns of


@dataclass(frozen=True)
class Setting:
    """The texts of one theme. Those that give a direction say north, and `pointing` turns them."""

    name: str
    intro: str  # tells what trail to follow
    start: str  # points the way
    chapters: list[str]  # told in this order along the way
    threshold: str  # points at the exit
    ending: str
    signs: list[str]  # point along the trail
    doubts: list[str]  # say that the trail cannot be made out at this fork
    astray: list[str]  # say that the trail went another way
    landmarks: list[str]
    dead_ends: list[str]
    perils: list[Peril]  # each warning points at its hazard


@cache
def read_setting(file: Path) -> Setting:
    """The setting in that file."""
    return Setting(**tomllib.loads(file.read_text(encoding="utf-8")))


@cache
def spare_perils() -> list[Peril]:
    """Perils that fit any setting, for when its own run out."""
    return list(tomllib.loads((_HERE / "spare_perils.toml").read_text(encoding="utf-8"))["perils"])


@cache
def pointing(text: str, way: Direction) -> str:
    """Replace north with `way` in a text. Portuguese says "ao sul", but "a leste"."""
    if way in "LO":
        text = re.sub(r"\b([Aa])o norte", r"\1 norte", text)
    name = PORTUGUESE_NAME[way]
    return text.replace("Norte", name).replace("norte", name.lower())
