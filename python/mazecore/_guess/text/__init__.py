"""Finds the maze in a text that people typed, pasted or printed from another program."""
