"""Converting the attributes that a user added to a maze's graph into values that can be saved."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from labirinto.common.language import _, listing
from labirinto.maze.graph import Attributes, Graph
from labirinto.maze.vocabulary import CROSSROADS_KEYS, meaning

OURS = frozenset({"at", "text", "hazard", "dangling"})


def gathered(place: Attributes) -> tuple[Attributes, list[object]]:
    """Move a crossroads' custom attributes under "extra". Also return the keys that were dropped.

    >>> gathered({"text": "Frio.", "score": 3, "seen": {1, 2}})
    ({'text': 'Frio.', 'extra': {'score': 3}}, ['seen'])
    """
    ours = {key: value for key, value in place.items() if key in OURS}
    theirs = {key: value for key, value in place.items() if key not in OURS}
    if isinstance(theirs.get("extra"), Mapping):
        theirs = {**theirs.pop("extra"), **theirs}
    extra, left_out = storable(theirs, CROSSROADS_KEYS)
    return (ours | {"extra": extra} if extra else ours), left_out


def storable(
    attributes: Mapping[str, Any], reserved: dict[str, str]
) -> tuple[Attributes, list[object]]:
    """The attributes as JSON values, and the keys of those that cannot be stored.

    A `reserved` key is one that a file gives another meaning: "w" would be read as a way west.
    """
    kept: Attributes = {}
    for key, value in attributes.items():
        if isinstance(key, str) and meaning(key, reserved) is None:
            with suppress(AttributeError, TypeError, ValueError):  # JSON cannot hold the value
                # `tolist` turns NumPy's numbers and arrays into Python's.
                kept[key] = json.loads(json.dumps(value, default=lambda number: number.tolist()))
    return kept, [key for key in attributes if key not in kept]


def edge_keys(graph: Graph) -> list[str]:
    """The names of the user's attributes on the edges."""
    keys = (key for _here, _there, data in graph.edges(data=True) for key in data)
    return [key for key in dict.fromkeys(keys) if key != "direction"]


def losses(keys: Iterable[object]) -> list[str]:
    """A list with one warning that these attributes were not saved, or an empty list if none."""
    names = list(dict.fromkeys(keys))
    message = _("These attributes cannot be stored, and were left out: {keys}.")
    return [message.format(keys=listing(names, most=len(names)))] if names else []
