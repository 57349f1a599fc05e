"""A class's submissions, grades and Moodle's files. Knows no game."""
