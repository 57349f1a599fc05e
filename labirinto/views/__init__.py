"""The ways to show a maze: the diagram, the map in a terminal, the page and the notebook."""
