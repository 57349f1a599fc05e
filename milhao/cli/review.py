"""`milhao review`."""

from labirinto.autograder.commands.review import review_command
from milhao.classwork import exercise

command = review_command(exercise)
