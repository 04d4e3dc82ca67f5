"""What the keys do. Each action is a function of the desk, and raises Problem to refuse."""
