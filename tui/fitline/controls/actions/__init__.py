"""What the keys do. Each action is a function of the session, and raises Problem to refuse.

A module declares its keys in ACTIONS, at its end. `controls/keys.py` gathers them.
"""
