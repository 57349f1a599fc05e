"""One run of `grade`, from the request to the stored results."""
