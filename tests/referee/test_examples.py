"""The worked examples in the referee's docstrings."""

import doctest

import pytest

from labirinto.referee.driving import counts, keypad, pauses
from labirinto.referee.interpreting import numbering, offers
from labirinto.referee.learning import learner, minimize, observer


@pytest.mark.parametrize(
    "module", [counts, keypad, pauses, observer, learner, minimize, offers, numbering]
)
def test_the_example_runs(module):
    failed, attempted = doctest.testmod(module)
    assert (failed, bool(attempted)) == (0, True)
