"""Running, judging and grading students' programs. It knows neither game; both use it.

Each part uses only those listed before it:

    message, evidence              sentences and evidence as data
    running/                       unpack, find, compile, confine, host and trace a program
    judging/                       rules, verdicts, the budget, common prompts, the line of a slip
    classroom/                     from a platform's download to grades and Moodle's worksheet
    pages/                         the report, the feedback, the review and the test panel
    commands/                      what `judge`, `grade` and `review` share
"""
