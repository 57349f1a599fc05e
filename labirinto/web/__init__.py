"""What runs in a browser: the page to play in, and the editor."""
