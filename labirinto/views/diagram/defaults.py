"""Loading matplotlib with its default settings, ignoring those that the user has changed."""

import os
import sys
from contextlib import suppress

# A notebook's MPLBACKEND may name a backend that is not installed here, and matplotlib would
# refuse to load. Diagrams need no backend, so we hide the variable during the import, and
# apply it afterwards if it is valid.
_backend = None if "matplotlib" in sys.modules else os.environ.pop("MPLBACKEND", None)
import matplotlib.style  # noqa: E402

if _backend is not None:
    os.environ["MPLBACKEND"] = _backend
    with suppress(ValueError):
        matplotlib.rcParams["backend"] = _backend

# A decorator that sets the user's matplotlibrc aside, so that a diagram is the same on every
# machine. Without a fixed salt, the ids in an SVG would be random.
stock_settings = matplotlib.style.context(["default", {"svg.hashsalt": "labirinto"}])
