"""Runs a program as `python jogo.py` does."""

import runpy

from .program import MAIN, prepare_python


def main() -> None:
    prepare_python()
    runpy.run_path(str(MAIN), run_name="__main__")
