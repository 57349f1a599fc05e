"""The host of Python programs. It runs in the sandbox, so it cannot import labirinto."""
