"""From a file or a pipe to two columns of numbers, and back."""
