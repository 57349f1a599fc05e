"""Where `labirinto new` finds the empty grid."""

from labirinto.formats.drawing import blank as blank
