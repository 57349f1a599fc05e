"""Grading a class. Knows no game.

Read in this order:

    layouts, downloads, pasted, submissions    from a download to a folder for each student
    exercise, examining, workers, likeness     from those files to what the referee finds
    results, decisions                         what a graded folder stores: ours, the teacher's
    grades, assembling, feedback               from both, a grade and a comment for each student
    pictures, privacy                          pictures made small; classmates' names kept out
    worksheet, moodle, outputs                 the files that the teacher reads and uploads
    folder, class_run                          a graded folder that is open; a run of `grade`
"""
