"""The visual editor: the page shows the maze and sends each edit, and Python does the rest.

`board`, `edits` and `checklist` are pure. `session` keeps the history and saves the file, and
`app` answers the page's requests.
"""
