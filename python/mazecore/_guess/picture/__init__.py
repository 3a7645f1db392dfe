"""Finds the maze in a picture. A reading counts only if it explains the pixels."""
