"""What a cell means: numbers, units and dates."""
