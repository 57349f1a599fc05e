"""Grading a class. Knows no game.

Read in this order:

    layouts, downloads, pasted, submissions    from a download to a folder for each student
    exercise, examining, workers               from those files to what the referee finds
    likeness, code_likeness, comparing         whose work is like whose
    results, decisions, deciding, safekeeping  what a graded folder stores: ours, the teacher's
    grades, propositions, assembling, feedback from both, a grade and a comment for each student
    pictures, privacy                          pictures made small; classmates' names kept out
    worksheet, roster                          Moodle's worksheet, and whose each row is
    ledger, row_changes, moodle                which cells are ours, and what to upload
    outputs, handout                           the files that the teacher reads and sends
    folder, migration                          a graded folder that is open; one of an older format
    preparing, joining, moving_in, class_run   one run of `grade`
"""
