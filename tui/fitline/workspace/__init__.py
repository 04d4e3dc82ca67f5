"""The points, their history, the settings and the running descent. No Textual."""
