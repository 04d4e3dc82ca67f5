"""What the keys do. Each action is a function of the session, and raises Problem to refuse."""
