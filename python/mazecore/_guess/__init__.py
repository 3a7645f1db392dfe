"""Finds the maze in text, pictures and maps that do not say what is wall."""
