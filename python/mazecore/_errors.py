"""The package's one exception of its own."""


class FormatError(ValueError):
    """A file is not a maze that can be read without guessing.

    `line` and `column` count from 1, and are None where the fault has no place in a text.
    """

    def __init__(self, cause: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(cause, line, column)
        self.cause = cause
        self.line = line
        self.column = column

    def __str__(self) -> str:
        if self.line is None:
            return self.cause
        column = "" if self.column is None else f", column {self.column}"
        return f"line {self.line}{column}: {self.cause}"
