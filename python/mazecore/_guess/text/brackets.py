"""Finds the rows of a grid that was pasted from Python, NumPy, Java, C, JSON or MATLAB."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NoReturn

from ..._base.errors import FormatError
from ..._sources.input_file import InputFile, fault_at
from ..._values.maze import Maze
from . import characters, matrix
from .block import SAMPLE, Line, Reading, ink_in, is_prose

_OPEN, _CLOSE = r"[\[{(]", r"[\]})]"
_VALUE = r"""\s*["']?(?:[-+.0-9]|[A-Z]\b|(?i:true|false))"""
_NESTED = re.compile(rf"{_OPEN}\s*(?={_OPEN}\s*[^\s\[{{(])")
_SINGLE = re.compile(rf"{_OPEN}{_VALUE}")
_ROW = re.compile(rf"[\s,;]*{_OPEN}([^\[\]{{}}()]*)({_CLOSE})?")
_END = re.compile(rf"[\s,;]*({_CLOSE})?")
_PIECE = re.compile(
    rf"""[\s,]*(?:(?P<string>"[^"\n]*"|'[^'\n]*')|(?P<opener>{_OPEN})|(?P<closer>{_CLOSE}))"""
)
_FIRST_STRING = re.compile(rf"""((?:{_OPEN}\s*){{1,4}})["']([^"'\n]+)""")
_ROW_AS_STRING = re.compile(r"""\s*["'](?!(?i:true|false))[^"'][^"'.]""")
# Quotation marks, comments, and sizes such as those in "int maze[5][5]" and "shape=(5, 5)".
_NOISE = re.compile(r"(?m)^>[> ]*|(?:#|//)[^\n]*|/\*[^*]*\*/|\b(?:\[\w*\])+|shape=\([\d, ]*\)")
_SCALAR = re.compile(r"\b(?:np|numpy)\.\w+\(([\d.]+)\)")  # as NumPy prints one


def _blanked(found: re.Match[str]) -> str:
    return re.sub("[^\n]", " ", found.group())


def _first_opener(text: str) -> tuple[int, bool] | None:
    """Where the first row's bracket is, and whether another bracket holds all the rows."""
    if nested := _NESTED.search(text):
        return nested.end(), True
    checked = 0
    for single in _SINGLE.finditer(text):
        if single.start() < checked:
            continue
        start, checked = text.rfind("\n", 0, single.start()) + 1, text.find("\n", single.start())
        line = text[start:checked] if checked >= 0 else text[start:]
        if not is_prose(line) or text[start : single.start()].rstrip().endswith(("=", "(")):
            return single.start(), False
        if checked < 0:
            break
    return None


def _row_spans(text: str, at: int, is_nested: bool) -> Iterator[tuple[int, int]]:
    while row := _ROW.match(text, at):
        if not row[2]:
            raise fault_at(text, row.end(), "truncated, or nested too deeply: a row is not closed")
        yield row.span(1)
        at = row.end()
    end = _END.match(text, at)
    assert end is not None
    if is_nested and not end[1]:
        is_cut = end.end() == len(text) or text.startswith("...", end.end())
        cause = "truncated: rows are missing" if is_cut else "expected a row or a closing bracket"
        raise fault_at(text, end.end(), cause)
    if more := _NESTED.search(text, end.end()):
        raise fault_at(text, more.end(), "a second matrix; a file must hold only one")


def _require_no_rows(text: str, start: int, end: int) -> None:
    for line in re.compile("[^\n]+").finditer(text, start, max(start, end)):
        sample = line[0][:SAMPLE]
        is_named = (
            re.match(r"\s*[^\W\d][\w ]*[:=]", sample) and len(re.findall("[0-9]+", sample)) <= 4
        )
        if re.search("[0-9]|(?i:true|false)", sample) and not is_named and not is_prose(sample):
            raise fault_at(text, line.start(), "this line is neither a remark nor one of the rows")


def _bracketed_rows(text: str, opener: tuple[int, bool]) -> list[Line]:
    spans = list(_row_spans(text, *opener))
    _require_no_rows(text, 0, text.rfind("\n", 0, opener[0]))
    _require_no_rows(text, text.find("\n", spans[-1][1]) + 1 or len(text), len(text))
    if len(spans) == 1 and not opener[1]:
        # With one pair of brackets, rows end at semicolons or line ends.
        pieces = re.compile(r"[^;\n\s][^;\n]*").finditer(text, *spans[0])
        spans = [found.span() for found in pieces]

    lines, number, counted = [], 1, 0
    line_start = 0
    for start, end in spans:
        if breaks := text.count("\n", counted, start):
            number, line_start = number + breaks, text.rfind("\n", counted, start) + 1
        counted = start
        lines.append(Line(text[start:end].replace("\n", " "), number, start - line_start))
    return lines


def _quoted_rows(text: str, first: re.Match[str]) -> list[Line]:
    """The rows of a character grid that is a list of strings, or of lists of single characters."""
    at, depth = first.start(), 0
    groups: list[list[Line]] = []
    number, line_start = text.count("\n", 0, at) + 1, text.rfind("\n", 0, at) + 1
    while depth or at == first.start():
        if not (piece := _PIECE.match(text, at)):
            cause = "truncated" if not text[at:].strip(" \n,") else "expected a string or a bracket"
            raise fault_at(text, at, f"{cause}: the list of rows is not closed")
        if breaks := piece.group().count("\n"):
            number, line_start = number + breaks, text.rfind("\n", 0, piece.end()) + 1
        if piece["string"]:
            groups[-1].append(
                Line(piece["string"][1:-1], number, piece.start("string") + 1 - line_start)
            )
        groups += [[]] if piece["opener"] else []
        depth += bool(piece["opener"]) - bool(piece["closer"])
        at = piece.end()
    second = _FIRST_STRING.search(text, at)
    if second and characters.explained_in([Line(second[2], 0)], "#") > 2:
        raise fault_at(text, second.end(1), "a second list of rows; a file must hold only one")
    groups = [group for group in groups if group]
    if len(groups) == 1:
        return groups[0]
    return [group[0]._replace(text="".join(part.text for part in group)) for group in groups]


def _raise(fault: FormatError) -> NoReturn:
    raise fault


def _claim(
    text: str, start: int, find_rows: Callable[[], list[Line]], read: Callable[[list[Line]], Maze]
) -> Reading:
    try:
        rows = find_rows()
    except FormatError as fault:
        end = max(map(text.rfind, "]})\"',"))
        return Reading(ink_in([Line(text[start : end + 1], 0)]), partial(_raise, fault))
    # Each row has a pair of brackets or quotes, and a comma.
    return Reading(ink_in(rows) + 3 * len(rows), partial(read, rows))


def _of_fields(file: InputFile, rows: list[Line]) -> Maze:
    if all(re.fullmatch(r"\s*[01SEGF]{2,}\s*", row.text) for row in rows):
        return characters.maze_of_rows(file, [row._replace(text=row.text.strip()) for row in rows])
    return matrix.maze_of_rows(file, rows)


def reading_of_numbers(file: InputFile, lines: list[Line], typical: list[str]) -> Reading | None:
    if not any(map(file.text.__contains__, "[{(")):
        return None
    text = _NOISE.sub(_blanked, file.text)
    text = _SCALAR.sub(lambda found: found[1].rjust(len(found[0])), text)
    if not (opener := _first_opener(text)) or _ROW_AS_STRING.match(text, opener[0] + 1):
        return None
    return _claim(
        text, opener[0], partial(_bracketed_rows, text, opener), partial(_of_fields, file)
    )


def reading_of_strings(file: InputFile, lines: list[Line], typical: list[str]) -> Reading | None:
    text = file.text
    if not ("'" in text or '"' in text):
        return None
    firsts = (found for found in _FIRST_STRING.finditer(text) if not is_prose(found[2]))
    if not (first := next(firsts, None)) or re.fullmatch(r"(?i:true|false)|\d\.\d+", first[2]):
        return None
    read = partial(characters.maze_of_rows, file)
    claim = _claim(text, first.start(), partial(_quoted_rows, text, first), read)
    punctuation = sum(map(text.count, "'\","))  # which a reading as numbers counts too
    return claim._replace(explained=claim.explained + punctuation)
