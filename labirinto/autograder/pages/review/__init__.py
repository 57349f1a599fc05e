"""The review: the report, live, in which the teacher decides.

Each page is rendered whole by the server. A change is posted, saved by the graded folder, and
the page then fetches itself again.

    app        the addresses
    changes    what a page may post
    work       what is shown of a student's files
    sending    the last step, with the files for Moodle
"""
