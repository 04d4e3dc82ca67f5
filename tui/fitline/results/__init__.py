"""The result of a fit, and its forms: text, JSON, code, a table of residuals and a figure."""
