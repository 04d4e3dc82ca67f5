"""Where the lines come from."""
