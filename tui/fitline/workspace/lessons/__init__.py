"""Lessons as data: what a lesson file holds, and how it is read and written."""
