"""Find the table in the head of a file, and choose its columns."""
