"""Whatever a source holds, as lines of a delimited table."""
