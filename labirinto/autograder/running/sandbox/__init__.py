"""Keeping a student's program from harming the computer: confinement, limits and clean-up."""
