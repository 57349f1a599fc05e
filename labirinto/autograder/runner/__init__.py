"""Finding, compiling and playing a student's program. This package knows no game.

Start with `host`, which uses the rest. The modules are listed in docs/programs.md.
"""
