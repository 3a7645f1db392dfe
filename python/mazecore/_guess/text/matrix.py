"""Grids whose squares are fields: 0 and 1 with spaces, CSV, or rows pasted from a program."""

import re
from collections import Counter
from collections.abc import Collection
from functools import partial
from itertools import groupby, islice

from ..._base.errors import FormatError
from ..._sources.input_file import InputFile
from ..._sources.outline import has_ring
from ..._values.maze import Maze
from . import legend
from .block import (
    SAMPLE,
    Block,
    Line,
    Pattern,
    Reading,
    find_block,
    ink_in,
    require_equal_lengths,
    single_spaced,
    split_by_blank,
    tally,
    without_labels,
)

_QUOTES = "\"'\u2018\u2019\u201c\u201d"
_NUMBER = re.compile(r"[+-]?(?:[0-9]+(?:[.,][0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_TRUTHS = {"false": "0", "true": "1"}
_EMPTY = " "
_FIRST_STAND_IN, _MOST_STAND_INS = 0xF0000, 1024  # private characters, for longer fields


def _bare(field: str) -> str:
    """A number or a truth value in its shortest form, and anything else without quotes."""
    text = field.strip(" \t" + _QUOTES)
    if len(text) < 64 and _NUMBER.fullmatch(text):
        return f"{float(text.replace(',', '.')) + 0:.15g}"
    return _TRUTHS.get(text.lower(), text)


class _Symbols(dict[str, str]):
    """Gives each different field one character, so that a matrix can be read as a text grid."""

    def __init__(self) -> None:
        self.stand_ins: dict[str, str] = {}

    def __missing__(self, field: str) -> str:
        if len(symbol := _bare(field) or _EMPTY) > 1:
            stand_in = chr(_FIRST_STAND_IN + min(len(self.stand_ins), _MOST_STAND_INS))
            symbol = self.stand_ins.setdefault(symbol, stand_in)
        self[field] = symbol
        return symbol

    def names(self) -> dict[str, str]:
        return {symbol: name for name, symbol in reversed(self.stand_ins.items())}


def _separator_of(text: str) -> str:
    """A space stands for any run of blanks."""
    sample = text.strip(" ")[:SAMPLE]
    has_decimal_commas = "\t" in sample.strip() and re.search(r"\d,\d", sample)
    if ";" in sample.rstrip(";") or has_decimal_commas:
        return ";" if ";" in sample else "\t"
    return (
        "," if "," in sample else ";" if ";" in sample else "\t" if "\t" in sample.strip() else " "
    )


def _fields(text: str, separator: str) -> list[str]:
    return text.split() if separator == " " else text.split(separator)


def _row_of(text: str, separator: str, symbols: _Symbols) -> str:
    core = text.strip(" ")
    is_single = len(core) % 2 and core[1::2].count(separator) == len(core) // 2
    if is_single and not any(map(core[::2].__contains__, separator + _QUOTES + "\t")):
        return core[::2]
    return "".join(map(symbols.__getitem__, _fields(text, separator)))


def _offset_of(text: str, col: int, separator: str) -> int:
    pattern = r"\S+" if separator == " " else f"(?<![^{separator}])[^{separator}]*"
    field = next(islice(re.finditer(pattern, text), col, None), None)
    return field.end() - len(field[0].lstrip(" " + _QUOTES)) if field else 0


def _counts_up(fields: list[str], least: int) -> bool:
    first = int(fields[:1] == ["1"])
    return len(fields) >= least and all(f == str(n) for n, f in enumerate(fields, first))


def _are_words(names: list[str], first_row: str, separator: str) -> bool:
    """Whether a heading has only names, such as "a,b,c", and no value."""
    has_value = any(_NUMBER.fullmatch(n) or (len(n) == 1 and not n.isalpha()) for n in names)
    return not has_value and not any(name + separator in first_row for name in names if name)


def _heading_of(lines: list[Line], separator: str) -> tuple[int, int]:
    """How many rows and columns only name the others, as pandas writes them: 0 or 1 of each."""

    def has_index(rows: list[Line], least: int) -> bool:
        firsts = [_bare((_fields(line.text[:64], separator) or [""])[0]) for line in rows]
        return _counts_up(firsts, least)

    names = list(map(_bare, _fields(lines[0].text.rstrip(separator + " "), separator)))
    if len(lines) > 1 and 0 < len(set(names)) == len(names):
        has_corner = not _NUMBER.fullmatch(names[0])
        is_shorter = len(names) < len(_fields(lines[1].text, separator))
        is_indexed = has_index(lines[1:], 1 if is_shorter or not names[0] else 4)
        if _are_words(names, lines[1].text, separator):
            return 1, is_indexed
        least = 1 if has_corner else 2 if is_shorter else 3 if separator != " " else 4
        if _counts_up(names[has_corner:], least) and (is_indexed or not (has_corner or is_shorter)):
            return 1, is_indexed
    return 0, has_index(lines, 4)


def _used_span(rows: list[str]) -> tuple[int, int, int, int]:
    """The top, bottom, left and right of the fields that are not empty."""
    used = [number for number, row in enumerate(rows) if row.strip(_EMPTY)] or [0]
    left = min(len(rows[number]) - len(rows[number].lstrip(_EMPTY)) for number in used)
    return used[0], used[-1] + 1, left, max(len(row.rstrip(_EMPTY)) for row in rows)


def _are_empties_open(rows: list[str], has_inner_empty: bool, ends: Collection[str]) -> bool:
    """Whether empty fields are open squares, as in a sheet with only its walls filled in."""
    filled = tally("".join(rows)).keys() - {_EMPTY, *legend.LETTERS, *"AB23", *ends}
    return len(filled) == 1 and filled != {"0"} and (has_inner_empty or filled != {"1"})


def _without_empty_rows(lines: list[Line], rows: list[str]) -> tuple[list[Line], list[str]]:
    """Where every square has a value, an empty row is none, unless it parts two mazes."""
    parts = [
        list(part) for is_used, part in groupby(rows, lambda row: bool(row.strip())) if is_used
    ]
    is_walled = all(4 * part[-1].count("1") > 3 * len(part[-1]) and part[2:] for part in parts)
    if parts[1:] and parts[0][1:] and (is_walled or len(set(map(len, parts))) == 1):
        raise split_by_blank(lines[len(parts[0])])
    kept = [at for at, row in enumerate(rows) if row.strip()] or [0]
    return [lines[at] for at in kept], [rows[at] for at in kept]


def _table_of(
    lines: list[Line], separator: str, ends: Collection[str], drops_margin: bool
) -> legend.SymbolGrid:
    names_rows, names_cols = _heading_of(lines, separator)
    lines, symbols = lines[names_rows:], _Symbols()
    rows = [_row_of(line.text, separator, symbols)[names_cols:] for line in lines]
    top, bottom, left, right = _used_span(rows)
    has_inner_empty = any(_EMPTY in row[left:right].ljust(right - left) for row in rows[top:bottom])
    if has_empties := _are_empties_open(rows, has_inner_empty, ends):
        if not drops_margin:
            top, bottom, left, right = 0, len(rows), 0, max(map(len, rows))
        rows = [row.ljust(right) if separator == "\t" else row for row in rows]
    lines, rows = lines[top:bottom], [row[left:right] for row in rows[top:bottom]]
    if not has_empties and any("0" in row for row in rows):
        lines, rows = _without_empty_rows(lines, rows)

    def fault(row: int, col: int, cause: str) -> FormatError:
        line = lines[row]
        return line.fault(_offset_of(line.text, col + left + names_cols, separator), cause)

    table = legend.SymbolGrid("".join(rows), (len(rows), len(rows[0])), fault, symbols.names())
    for name, symbol in symbols.stand_ins.items():
        if not _NUMBER.fullmatch(name) and name not in ends and symbol in table.symbols:
            row = next(number for number, row in enumerate(rows) if symbol in row)
            raise fault(row, rows[row].index(symbol), _why_no_value(name))
    require_equal_lengths(lines, list(map(len, rows)), ends=True)
    if not table.symbols:
        raise lines[0].fault(0, "the rows are empty")
    if _EMPTY in table.symbols and not has_empties and "0" in table.symbols:
        raise table.fault_at(_EMPTY, "an empty field; every square needs a 0 or a 1")
    return table


def _why_no_value(field: str) -> str:
    if re.fullmatch(r"[0-9.]+(?:[\s,;]+[0-9.]+)+", field[:64].strip(" ,;")):
        return "this row mixes separators, so its fields are ambiguous; use one kind"
    return f"the value {field[:20]!r} " + (
        "is cut short" if field == "..." else "is neither 0 nor 1"
    )


def maze_of_rows(file: InputFile, lines: list[Line], separator: str | None = None) -> Maze:
    separator = separator or _separator_of(lines[0].text)
    if separator == "\t" and all(" " in line.text.strip() for line in lines if "1" in line.text):
        separator = " "
    ends = list(map(str, file.ends or ()))
    inner = _table_of(lines, separator, ends, drops_margin=True)
    if _EMPTY not in inner.ring() and _EMPTY not in inner.symbols and "0" in inner.symbols:
        return legend.maze_in(inner, file)
    whole = _table_of(lines, separator, ends, drops_margin=False)
    has_margin = whole.shape != inner.shape and _EMPTY in inner.symbols
    if has_margin and has_ring(maze := legend.maze_in(inner, file)):
        return maze
    return legend.maze_in(whole, file)


def _finish(file: InputFile, block: Block, separator: str, length: int) -> Maze:
    def is_empty_row(line: Line) -> bool:
        return separator != " " and separator in line.text and not line.text.strip(separator + " ")

    def is_heading(line: Line) -> bool:
        return abs(block.pattern.measure(line.text) - block.pattern.width) <= 1

    above = block.above[::-1]
    heading = [line for line in above[:1] if is_heading(line) and not is_empty_row(line)]
    if heading and not _heading_of(heading + block.rows, separator)[0]:
        heading = []
    before, after = (
        edge[: next((at for at, line in enumerate(edge) if not is_empty_row(line)), len(edge))]
        for edge in (above, block.below)
    )
    rows = single_spaced(block.rows)
    rows = [
        row if bare is row or _is_value(_fields(row.text, separator)[-1], separator) else bare
        for row, bare in zip(rows, without_labels(rows, length))
    ]
    lines = heading + before[::-1] + rows + after
    is_sheet = (
        separator in ",;" and "0" in block.pattern.symbols and any("0" in row.text for row in rows)
    )
    for line in lines:
        # A sheet may save an empty row as a blank line, which is judged with the other rows.
        if not line.text.strip() and not is_empty_row(line) and not is_sheet:
            raise split_by_blank(line)
    rest = block._replace(above=block.above[: len(block.above) - len(heading)])
    return rest.confirmed(maze_of_rows(file, lines, separator))


def _is_value(field: str, separator: str) -> bool:
    """A single letter is a field only beside a separator that cannot be a square itself."""
    text = _bare(field)
    is_unseparated = separator == " " and len(field) > 3 and field.isdigit()
    is_number = _NUMBER.fullmatch(text) is not None and not is_unseparated
    return is_number or (separator != " " and len(text) <= 1)


def _has_blank_squares(typical: list[str]) -> bool:
    """Whether one digit is the wall and spaces are open, so that spaces separate nothing."""
    sample = "\n".join(text[:SAMPLE].strip() for text in typical if len(text) == len(typical[0]))
    digits = set(re.findall(r"[0-9.]", sample))
    return len(digits) == 1 and len(set(re.findall(" +|[0-9]{2}", sample))) > 1


def has_fields(typical: list[str]) -> bool:
    separator = _separator_of(typical[0]) if typical else " "
    if separator == " " and _has_blank_squares(typical):
        return False
    rows = [_fields(text[:SAMPLE].rstrip(",;"), separator) for text in typical[:8]]
    fields = [field for row in rows for field in row[:64]]
    if all(len(row) < 2 for row in rows) and not any(text.count(separator) > 1 for text in typical):
        return bool(fields) and all(
            re.fullmatch(r"[01]\.0*(e.*)?|(?i:true|false)", f) for f in fields
        )
    return 3 * sum(_is_value(field, separator) for field in fields) >= 2 * len(fields)


def reading(file: InputFile, lines: list[Line], typical: list[str]) -> Reading | None:
    if not has_fields(typical):
        return None
    separator = _separator_of(typical[0])
    fields = Counter(f.strip() for text in typical for f in _fields(text[:SAMPLE], separator))
    main = [field for field, _ in fields.most_common(3) if field not in ("", *legend.LETTERS)][:2]
    symbols = "".join(dict.fromkeys("".join(main))).strip(_QUOTES) or "1"
    symbols += "01" * any(digit in symbols for digit in "01")

    def measure(text: str) -> int:
        return len(_fields(text.strip(" ") if separator != "\t" else text.strip(), separator))

    pattern = Pattern("".join(set(symbols)), measure(typical[0]), measure, ",;" + _QUOTES)
    if (block := find_block(lines, pattern)) is None:
        return None
    unbracketed = (line for line in block.rows if not any(map(line.text.__contains__, "[]{}()")))
    return Reading(ink_in(unbracketed), partial(_finish, file, block, separator, len(typical[0])))
