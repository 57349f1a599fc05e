"""A graded folder that is open: its results, with the teacher's decisions laid over them."""
