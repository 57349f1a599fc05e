"""Finding the program among a student's files: unpacking them, and choosing the sources."""
