"""Code that both commands share: files, text, language and the console. It has no game rules."""
