"""The readers and writers of maze files. `files/` chooses among them."""
