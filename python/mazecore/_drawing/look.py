"""The options that every picture takes."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, TypedDict

from .._base.arguments import choice, is_bool, is_sequence, shown
from .._base.colours import ROUTE_COLOUR, Colour, rgb
from .._base.errors import Message, Option

STYLES = "lines", "blocks"
MARKERS = "auto", "dots", "none"
MOST_SCALE = 2**31

_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MILLIMETRES = {"mm": 1.0, "cm": 10.0, "in": 25.4, "pt": 25.4 / 72}
_LINE_WIDTH = 0.125

PAGES = {
    "a3": 297 + 420j,
    "a4": 210 + 297j,
    "a5": 148 + 210j,
    "letter": 215.9 + 279.4j,
    "legal": 215.9 + 355.6j,
}


class LookOptions(TypedDict, total=False):
    """The keywords of `look_of` for type checkers, apart from the title, which a book has too."""

    style: Literal["lines", "blocks"]
    line_width: float | str
    cell_size: float | str | None
    markers: Literal["auto", "dots", "none"] | None
    marks: Any
    outside: Colour | None
    wall_color: Colour
    open_color: Colour | None
    route_color: Colour
    mark_color: Colour


class Look(NamedTuple):
    has_blocks: bool
    line_width: float | None
    """The width in squares, or None if it is given in `line_millimetres`."""
    line_millimetres: float
    square_millimetres: float | None
    markers: str
    marks: list[tuple[Any, str | None]]
    title: str | None
    wall: bytes
    paper: bytes | None
    route: bytes
    mark: bytes
    outside: bytes | None
    route_width: float = 0.5
    """In squares."""
    lines: bytes | None = None
    """The colour of the walls, where it differs from that of the text and the stairs."""

    def at_scale(self, square_millimetres: float | None) -> "Look":
        """Converts a line width in millimetres to squares, once the size of a square is known."""
        if self.line_width is not None:
            return self
        if square_millimetres is None:
            cause = " in millimetres needs to know the picture's size; give "
            raise ValueError(Message(Option("line_width"), cause, Option("cell_size", "")))
        return self._replace(line_width=_fitting(self.line_millimetres / square_millimetres / 2))


def plain_text(name: str, text: Any) -> str:
    if not isinstance(text, str) or _NOT_IN_XML.search(text):
        raise ValueError(f"{name} must be a str with no control characters, not {shown(text)}")
    return text


def _number(name: str, value: Any) -> float:
    if is_bool(value) or not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be a number, or a length such as '0.5mm', not {shown(value)}")
    if not 1e-3 <= value <= 1e6:
        raise ValueError(
            Message(Option(name), f" must be from 0.001 to 1,000,000, not {shown(value)}")
        )
    return float(value)


def millimetres(name: str, value: Any) -> float:
    """A number of them, or a length with its unit."""
    found = (
        re.fullmatch(r"([0-9]*\.?[0-9]+) ?(mm|cm|in|pt)", value) if isinstance(value, str) else None
    )
    return _number(name, float(found[1]) * _MILLIMETRES[found[2]] if found else value)


def page_size(page: Any) -> complex:
    """From a name, from text such as "6x9in", or from (width, height)."""
    text = page.lower() if isinstance(page, str) else ""
    if found := re.fullmatch(r"([0-9.]+) ?[x\xd7] ?([0-9.]+) ?(mm|cm|in|pt)", text):
        page = found[1] + found[3], found[2] + found[3]
    if text in PAGES:
        return PAGES[text]
    sides = [millimetres("page", side) for side in page] if is_sequence(page) else []
    if len(sides) != 2 or min(sides) < 50:
        cause = f" must be {', '.join(PAGES)} or a size such as '6x9in', of at least 50 mm each way"
        raise ValueError(Message(Option("page"), f"{cause}, not {shown(page)}"))
    return complex(*sides)


def _fitting(share: float) -> float:
    if share > 0.4:
        cause = f" is {share:.2g} of a cell, which would close the corridors; the most is 0.4"
        raise ValueError(Message(Option("line_width"), cause))
    return 2 * share


def _marks(marks: Any) -> list[tuple[Any, str | None]]:
    if isinstance(marks, Mapping):
        return [(place, plain_text("a mark's text", text)) for place, text in marks.items()]
    if isinstance(marks, (str, bytes)) or not isinstance(marks, Iterable):
        raise TypeError(
            f"marks must be positions, or a dict of positions to text, not {shown(marks)}"
        )
    return [(place, None) for place in marks]


def colour_or_none(name: str, colour: Colour | None) -> bytes | None:
    if colour is None or (isinstance(colour, str) and colour.lower() in ("none", "transparent")):
        return None
    return rgb(name, colour)


def look_of(
    *,
    style: str = "lines",
    line_width: float | str = _LINE_WIDTH,
    cell_size: float | str | None = None,
    markers: str | None = "auto",
    marks: Any = (),
    outside: Colour | None = None,
    title: str | None = None,
    wall_color: Colour = "black",
    open_color: Colour | None = "white",
    route_color: Colour = ROUTE_COLOUR,
    mark_color: Colour = "darkorange",
) -> Look:
    is_length = isinstance(line_width, str)
    return Look(
        choice("style", style, STYLES) == "blocks",
        None if is_length else _fitting(_number("line_width", line_width)),
        millimetres("line_width", line_width),
        None if cell_size is None else millimetres("cell_size", cell_size) / 2,
        "none" if markers is None else choice("markers", markers, MARKERS),
        _marks(() if marks is None else marks),
        None if title is None else plain_text("title", title),
        rgb("wall_color", wall_color),
        colour_or_none("open_color", open_color),
        rgb("route_color", route_color),
        rgb("mark_color", mark_color),
        colour_or_none("outside", outside),
    )


OPTIONS = tuple(look_of.__kwdefaults__ or ())
