"""Formulas of columns. They are parsed into a tree of known operations, and never run as code."""
