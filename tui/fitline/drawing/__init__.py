"""From a workspace to a grid of cells."""
