"""How many colours the terminal has."""

from rich.console import Console


def colour_count() -> int:
    """By the rule that Textual itself sends colours by."""
    return {"256": 256, "truecolor": 1 << 24}.get(Console(force_terminal=True).color_system or "", 16)
