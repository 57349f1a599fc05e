"""What both referees share.

Read in this order:

    verdicts, wording       rules, rulings and judgements; evidence in words
    budget                  the limit on games, and their cache
    prompts, spelling       what any game may print: pauses, menus, numbers in words
    program, endless_loops  finding, hosting and judging one program; why a loop never ends
    lines/, slips           the lines of source behind a fault; the list of things to mend
"""
