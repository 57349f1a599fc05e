"""Finding, compiling and playing a student's program. This package has no game rules.

Start with `host`, which uses the other modules. They are listed in docs/programs.md.
"""
