"""From a table to the points of a fit: formulas, weights, filters and groups."""
