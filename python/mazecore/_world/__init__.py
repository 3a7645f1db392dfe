"""Mazes that are too large to build."""
