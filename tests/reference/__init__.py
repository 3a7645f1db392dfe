"""docs/specification.md in plain Python. It shares no code with the package."""

from .maze import generate

__all__ = ["generate"]
