"""The Step view: the next update, in numbers."""
