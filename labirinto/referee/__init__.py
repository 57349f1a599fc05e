"""The referee: it plays a student's program, maps the maze that it plays, and applies the rules.

`judgement.py` runs four steps, and a step imports only from those above it. To read, in order:

    driving/         screen_text, mentions, counts what a screen says
                     direction_prompts, questions what a prompt asks for, and what to answer
                     keypad, script, player       typing a walk
                     lives, controls              several lives; finding the opening and the keys
    learning/        state_machine, observer, learner, minimize
    interpreting/    offers, soundness, survey    the map, and whether it can be trusted
                     commands                     what may be typed besides a direction
                     endings, fall_through        victories and defeats; a missing `break`
                     variables, numbering         the student's numbers
                     maze_diff, facts             the differences from a maze; all that rules read
                     recovery, trails             the map as a maze; evidence as places
    rules/           a function for each rule; `__init__.py` has the table of them all

When a maze is given, two more parts are used:

    comparison.py    which maze the program is compared with, and in whose numbers
    progress/        which crossroads are done, wrong or not written yet

`classwork/` builds on all of these. It has what the maze adds to grading a class.
"""

from labirinto.referee.judgement import MazeJudgement, judge
from labirinto.referee.rules import rule_table

__all__ = ["MazeJudgement", "judge", "rule_table"]
