"""The descents on the screen: their pace, their rates, races, and the way back."""
