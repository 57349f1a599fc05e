"""What the tests of hosted programs share."""

import os
from pathlib import Path

import pytest

from labirinto.autograder.running.host import hosted
from labirinto.autograder.running.java.jdk import NoJdkError, find_jdk
from labirinto.autograder.running.sandbox.bubblewrap import can_confine

SAMPLES = Path(__file__).with_name("samples")
# Judging every program in ../shared takes minutes, so by default only a few are.
all_samples = pytest.mark.skipif("ALL_SAMPLES" not in os.environ, reason="set ALL_SAMPLES=1")


def _has_jdk():
    try:
        return bool(find_jdk())
    except NoJdkError:
        return False


needs_jdk = pytest.mark.skipif(not _has_jdk(), reason="no JDK")
needs_bubblewrap = pytest.mark.skipif(not can_confine(), reason="no bubblewrap")


def java(body, name="Main", members=""):
    """A class whose `main` has that body."""
    main = f"public static void main(String[] args) throws Exception {{ {body} }}"
    return f"public class {name} {{ {members} {main} }}"


def shown(path, *keys, **options):
    """All that the program prints in one game."""
    with hosted(path, **options) as program:
        game = program.play(keys)
    assert game.error == ""
    return "".join(game.outputs)
