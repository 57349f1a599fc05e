"""The exercise file that `grade` leaves in the folder, to hand to students or to use next term."""

import tomli_w

from labirinto.autograder.classroom.grades import GradedClass
from labirinto.common.exercise_name import EXERCISE_FILE


def handout(graded: GradedClass) -> dict[str, bytes]:
    """The exercise file that is in force, and the files that it names, by their names."""
    exercise = graded.exercise
    section = {**exercise.statement, "weight": dict(graded.weights)}
    text = tomli_w.dumps({"language": graded.language, exercise.command: section})
    return {EXERCISE_FILE: text.encode(errors="replace"), **exercise.attachments}
