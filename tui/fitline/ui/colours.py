"""How many colours the terminal has."""


def colour_count() -> int:
    """By the rule that Textual itself sends colours by."""
    from rich.console import Console  # a launch that fails early need not wait for it

    return {"256": 256, "truecolor": 1 << 24}.get(Console(force_terminal=True).color_system or "", 16)
