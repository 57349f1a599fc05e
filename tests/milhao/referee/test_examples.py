"""The worked examples in the referee's docstrings run."""

import doctest

import pytest

from labirinto.autograder.judging import prompts, spelling
from milhao import game, referee, topics
from milhao.referee import content, mentions, prizes, propositions, survey


@pytest.mark.parametrize(
    "module",
    [game, referee, topics, prompts, spelling, mentions, content, prizes, propositions, survey],
)
def test_the_examples_hold(module):
    failed, attempted = doctest.testmod(module)
    assert (failed, attempted > 0) == (0, True)
