"""Turn blocks of lines into columns."""
