"""Grading a class. Knows no game.

Read in this order:

    file_names               what a graded folder holds
    submissions, decisions   what a student handed in, and what the teacher decides about it
    exercise, likeness       what a game tells the classroom; whose work is like whose
    results                  what `grade` found, as it is stored
    moodle/                  Moodle's worksheet, and which of its cells we may change
    grades                   a student's grade, from the results and the decisions
    intake/                  from a download to a folder for each student
    examining/               from those files to what the referee finds
    outputs/                 the files that the teacher reads and sends
    store/                   a graded folder that is open, or that has an older format
    run/                     one run of `grade`
"""
