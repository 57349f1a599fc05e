"""The worked examples in the docstrings run."""

import doctest

import pytest

from labirinto.autograder.running import outline, transcript
from labirinto.autograder.running.compile_errors import corrections, java_versions
from labirinto.autograder.running.finding import portability


@pytest.mark.parametrize("module", [outline, transcript, corrections, java_versions, portability])
def test_the_examples_hold(module):
    failed, attempted = doctest.testmod(module)
    assert (failed, attempted > 0) == (0, True)
