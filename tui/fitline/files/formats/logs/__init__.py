"""Logs whose lines are not yet rows: stamped values, `key=value` pairs and JSON Lines."""
