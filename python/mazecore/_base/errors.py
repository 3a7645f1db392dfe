"""The package's one exception of its own, and messages that name options."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple, TypeAlias

from .publishing import public


class Option(NamedTuple):
    """An option, as a message names it.

    Python shows `Option("loops")` as loops, `Option("loops", "")` as loops= and
    `Option("loops", 4)` as loops=4. The command line shows its flag instead.
    """

    name: str
    value: object = None

    def __str__(self) -> str:
        if self.value is None:
            return self.name
        return f"{self.name}={'' if self.value == '' else repr(self.value)}"

    def among(self, flags: Collection[str]) -> str:
        if (flag := "--" + self.name.replace("_", "-")) not in flags:
            return str(self)
        if self.value is True or self.value in (None, ""):
            return flag
        from shlex import quote

        parts = self.value if isinstance(self.value, tuple) else [self.value]
        text = quote(",".join(map(str, parts)))
        return flag + ("=" if text.lstrip("'").startswith("-") else " ") + text


class ForPython(str):
    """A part of a message that is of no use on the command line."""


Part: TypeAlias = str | Option


class Message(str):
    """An error's text in Python's words, which remembers the parts that it was made of."""

    parts: tuple[Part, ...]

    def __new__(cls, *parts: Part) -> "Message":
        message = super().__new__(cls, "".join(map(str, parts)))
        message.parts = parts
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)  # a pickle must not name a private class


class Advice(Message):
    """Options that may read a refused file, each with the words that say when to give it."""

    choices: tuple[tuple[Option, str], ...]

    def __new__(cls, *choices: tuple[Option, str]) -> "Advice":
        parts = [part for choice in choices for part in (", or ", *choice)]
        advice = super().__new__(cls, *["; give "][: len(parts)], *parts[1:])
        assert isinstance(advice, Advice)
        advice.choices = choices
        return advice


def with_true_advice(text: str, works: Callable[[Option], bool]) -> str:
    if isinstance(text, Advice):
        return Advice(*(choice for choice in text.choices if works(choice[0])))
    if not isinstance(text, Message):
        return text
    return Message(*(with_true_advice(p, works) if isinstance(p, str) else p for p in text.parts))


def for_command_line(part: Part, flags: Collection[str]) -> str:
    if isinstance(part, Message):
        return "".join(for_command_line(each, flags) for each in part.parts)
    if isinstance(part, Option):
        return part.among(flags)
    return "" if isinstance(part, ForPython) else part


def message_of(error: BaseException) -> str:
    """`str(error)`, as a Message if it was raised with one."""
    if isinstance(error, FormatError):
        return Message(error._place(), error.cause)
    return error.args[0] if error.args and isinstance(error.args[0], Message) else str(error)


@public
class FormatError(ValueError):
    r"""A file is not a maze that can be read without guessing.

    Attributes:
        cause: What is wrong, without its place.
        line, column: They count from 1, and are None where the fault has no place in a text.

    >>> try:
    ...     mazecore.loads("0 1 0\n0 2 0")
    ... except mazecore.FormatError as error:
    ...     print(error.line, error.column)
    2 3
    """

    def __init__(self, cause: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(cause, line, column)
        self.cause = cause
        self.line = line
        self.column = column

    def _place(self) -> str:
        column = "" if self.column is None else f", column {self.column}"
        return "" if self.line is None else f"line {self.line}{column}: "

    def __str__(self) -> str:
        return f"{self._place()}{self.cause}"
