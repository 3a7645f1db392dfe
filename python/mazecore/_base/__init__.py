"""Checks of single arguments, errors, and what the machine allows."""

__version__ = "2.0.0"
