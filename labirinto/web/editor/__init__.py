"""The visual editor: a page that shows a board and sends edits, and the Python that does the rest.

`board` and `edits` are pure, and so is `review`. `session` keeps the history and the file in
step, and `server` lets its own page, and nothing else, talk to it.
"""
