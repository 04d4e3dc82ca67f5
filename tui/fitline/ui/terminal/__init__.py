"""The terminal itself: what is sent to it, how fast, and what comes back."""
