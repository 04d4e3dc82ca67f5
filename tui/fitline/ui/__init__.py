"""The Textual app: keys, dialogs, workers and the terminal."""
