"""The command line: its flags, and the `fit` command."""
