"""Pure functions from a description of the screen to a grid of cells. Only caches change here."""
