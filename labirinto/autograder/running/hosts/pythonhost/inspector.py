"""Reading the program's objects as simple values."""

import sys
from collections import Counter, deque
from collections.abc import Iterable
from enum import Enum
from typing import Any

from .program import FIRST_LINES

LONGEST_TEXT = 60
LONGEST_LIST, LARGEST_DICTIONARY = 6, 12
DEEPEST = 4
MOST_VALUES = 2000
MOST_SURVEYS, MOST_SURVEYED = 5, 5000


class Inspector:
    """Gives each of the student's objects a label that is the same in every game."""

    def __init__(self) -> None:
        # Each object is kept beside its label, so that its id cannot be reused.
        self.labels: dict[int, tuple[str, object]] = {}
        self.counts: Counter[type] = Counter()
        self.surveys = 0

    def has_label(self, value: object) -> bool:
        return type(value) is dict or is_students(type(value))

    def label(self, value: object) -> str:
        if id(value) not in self.labels:
            self.counts[type(value)] += 1
            self.labels[id(value)] = f"{type(value).__name__}#{self.counts[type(value)]}", value
        return self.labels[id(value)][0]

    def survey(self, roots: Iterable[object]) -> None:
        """Label every reachable object now, so that labels do not depend on the player's route."""
        self.surveys += 1
        waiting, seen = deque(roots), set[int]()
        while waiting and len(seen) < MOST_SURVEYED:
            if id(value := waiting.popleft()) in seen:
                continue
            seen.add(id(value))
            if self.has_label(value):
                self.label(value)
            inside = value if type(value) in (list, tuple) else self.members(value).values()
            waiting += (item for item in inside if not is_simple(item))  # type: ignore[attr-defined]

    def members(self, value: Any) -> dict[str, object]:
        """The value's fields or items, each under a suffix such as `.numero` or `['pos']`."""
        if type(value) is dict:
            return {f"[{key!r}]": item for key, item in list(value.items()) if is_simple(key)}
        if type(value) in (list, tuple):
            return {f"[{index}]": item for index, item in enumerate(value)}
        is_class = type(value) is type and is_students(value)
        if not (is_class or is_students(type(value))):
            return {}
        fields = (
            value._asdict() if hasattr(type(value), "_asdict") else getattr(value, "__dict__", {})
        )
        return {f".{name}": item for name, item in list(fields.items()) if not name.endswith("_")}


class Snapshot:
    """The simple values that can be reached from some variables, at one moment."""

    def __init__(self, inspector: Inspector) -> None:
        self.inspector = inspector
        self.values: dict[str, object] = {}
        self.objects: dict[str, object] = {}  # those that have a label, which is looked up later
        self.names: dict[int, list[str]] = {}  # the names by which each object was reached

    def add(self, name: str, value: Any, path: tuple[type, ...] = ()) -> "Snapshot":
        """Add a value and what it contains, without expanding an object inside one of its class.

        So a room's fields are listed, but not the fields of its neighbouring rooms.
        """
        kind = type(value)
        if is_simple(value):
            if len(value) <= LONGEST_TEXT if kind is str else kind is not int or abs(value) < 2**63:
                self.values[name] = value
            return self
        if isinstance(value, Enum):
            self.values[name] = value.name
            return self
        if self.inspector.has_label(value):
            self.objects[name] = value
        if kind in (list, tuple) and len(value) > LONGEST_LIST:
            return self
        if kind is dict and len(value) > LARGEST_DICTIONARY:
            return self
        if kind not in path and len(path) < DEEPEST and len(self.values) < MOST_VALUES:
            self.names.setdefault(id(value), []).append(name)
            for ending, member in self.inspector.members(value).items():
                self.add(name + ending, member, (*path, kind))
        return self

    def with_labels(self) -> dict[str, object]:
        labels = {name: self.inspector.label(value) for name, value in self.objects.items()}
        return self.values | labels


def is_students(kind: type) -> bool:
    """Whether the student wrote this class."""
    return getattr(sys.modules.get(kind.__module__), "__file__", None) in FIRST_LINES


def is_simple(value: object) -> bool:
    return value is None or type(value) in (int, str, bool, float)
