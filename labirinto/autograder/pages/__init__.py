"""What a teacher or a student sees in a browser. This package knows neither game."""
