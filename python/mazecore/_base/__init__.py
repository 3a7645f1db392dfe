"""Checks of single arguments, errors, and what the machine allows."""

__version__ = "1.1.0"
