"""The exercise file's name. It is kept apart so that using it loads neither Click nor a parser."""

EXERCISE_FILE = "exercicio.toml"
