"""Moodle's grading worksheet: whose each row is, and which of its cells we may change."""
