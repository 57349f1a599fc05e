"""`labirinto review`."""

from labirinto.autograder.commands.review import review_command
from labirinto.referee.classwork import exercise

command = review_command(exercise)
