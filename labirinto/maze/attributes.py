"""Converting the attributes that a user added to a maze's graph into values that can be saved."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from labirinto.common.language import _, listing
from labirinto.maze.graph import Attributes, Graph
from labirinto.maze.vocabulary import CROSSROADS_KEYS, MAZE_KEYS, meaning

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
    extra, left_out = storable(theirs, lambda key: meaning(key, CROSSROADS_KEYS) is not None)
    return (ours | {"extra": extra} if extra else ours), left_out


def gathered_heading(attributes: Mapping[str, Any]) -> tuple[Attributes, list[object]]:
    """The custom attributes of the whole maze that can be saved, and the keys of the others."""
    return storable(attributes, lambda key: meaning(key, MAZE_KEYS) not in (None, "size"))


def storable(
    attributes: Mapping[str, Any], is_taken: Callable[[str], bool]
) -> tuple[Attributes, list[object]]:
    """The attributes as JSON values, and the keys of those that cannot be stored.

    A key is taken if a maze file gives it another meaning: "w" would be read as a way west.
    """
    kept: Attributes = {}
    left_out: list[object] = []
    for key, value in attributes.items():
        try:
            # `tolist` turns NumPy's numbers and arrays into Python's.
            as_json = json.loads(json.dumps(value, default=lambda number: number.tolist()))
        except (AttributeError, TypeError, ValueError):
            left_out.append(key)
            continue
        if isinstance(key, str) and not is_taken(key):
            kept[key] = as_json
        else:
            left_out.append(key)
    return kept, left_out


def edge_keys(graph: Graph) -> list[str]:
    """The names of the user's attributes on the edges."""
    keys = (key for _here, _there, data in graph.edges(data=True) for key in data)
    return [key for key in dict.fromkeys(keys) if key != "direction"]


def losses(keys: Iterable[object]) -> list[str]:
    """A list with one warning that these attributes were not saved, or an empty list if none."""
    names = list(dict.fromkeys(keys))
    message = _("These attributes cannot be stored, and were left out: {keys}.")
    return [message.format(keys=listing(names, most=len(names)))] if names else []
