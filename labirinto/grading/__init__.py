"""What the maze adds to grading a class."""
