"""The worked examples in the referee's docstrings."""

import doctest

import pytest

from labirinto.autograder.judging import slips
from labirinto.referee import judgement
from labirinto.referee.driving import counts, keypad, script
from labirinto.referee.interpreting import endings, numbering, offers
from labirinto.referee.learning import learner, minimize, observer

DRIVING, LEARNING = (counts, keypad, script), (observer, learner, minimize)


@pytest.mark.parametrize(
    "module", [*DRIVING, *LEARNING, offers, endings, numbering, judgement, slips]
)
def test_the_example_runs(module):
    failed, attempted = doctest.testmod(module)
    assert (failed, bool(attempted)) == (0, True)
