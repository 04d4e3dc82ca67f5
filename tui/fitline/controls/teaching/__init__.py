"""Playing a lesson: the scene that each step sets, the goal that it waits for, and the way from one to the next."""
