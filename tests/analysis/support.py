"""What the tests that call `analyze` share."""

from unittest.mock import patch

# Simulating the explorer is most of the work of `analyze`. Tests of the other figures cut it short.
few_explorer_games = patch("labirinto.analysis.explorer._GAMES", 20)
