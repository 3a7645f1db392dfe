"""Refuses the options of a picture that would change nothing in it."""

from collections.abc import Iterable, Mapping
from typing import Any

from .._base.arguments import integer
from .._base.errors import Message, Option, Part
from .._sources.route_marks import GraphSource
from .._sources.row_source import RowSource
from .scenes import Source


def _has_outside(source: Source) -> bool:
    if isinstance(source, RowSource):
        return source.has_solid_cells
    return bool(source.maze.graph._tiling and source.maze.graph._tiling.kept)


def _has_text(source: Source, options: Mapping[str, Any]) -> bool:
    tiling = isinstance(source, GraphSource) and source.maze.graph._tiling
    has_floor_numbers = tiling and tiling.floors > 1
    marks = options.get("marks")
    return bool(options.get("title") or (isinstance(marks, Mapping) and marks) or has_floor_numbers)


def _draws_own_route(source: Source, options: Mapping[str, Any]) -> bool:
    """An overview does, unless it is told what to show."""
    fit = options.get("fit")
    if fit is None or not isinstance(source, RowSource) or options.get("bare"):
        return False
    has_heat = options.get("heat") is not None and options["heat"] is not False
    return not has_heat and integer("fit", fit, 1) < max(source.rows, source.cols)


def _why_idle(name: str, source: Source, options: Mapping[str, Any]) -> tuple[Part, ...]:
    """The words for why an option has no effect. They are empty if it has one."""
    value: object = options[name]
    if name in ("style", "line_width") and isinstance(source, RowSource) and not source.lattice:
        return () if value == "blocks" else ("on a grid with no cells, which is drawn as blocks",)
    if name == "style" and isinstance(source, GraphSource) and source.maze._is_woven:
        return ("on a weave, which is drawn as lines",) if value == "blocks" else ()
    if name == "line_width" and options.get("style") == "blocks":
        return "with ", Option("style", "blocks")
    if name == "outside" and not _has_outside(source):
        return ("without a mask",)
    if name == "route_color" and not source.route and not _draws_own_route(source, options):
        return "without ", Option("route", "")
    if name == "mark_color" and options.get("marks") is None:
        return "without ", Option("marks", "")
    if name == "markers" and value == "dots" and not any(end is not None for end in source.ends):
        return ("on a maze that has no ends",)
    if name == "font" and not _has_text(source, options):
        return ("in a picture that has no text",)
    if (
        name == "visited_color"
        and isinstance(source, RowSource)
        and not (source.trace and source.trace.method)
    ):
        return ("unless the animation is of a search",)
    return ()


def require_effects(options: Mapping[str, Any], sources: Iterable[Source]) -> None:
    """An option that changes any of the pictures is of use."""
    causes: dict[str, tuple[Part, ...]] = {
        name: () for name, value in options.items() if value is not None
    }
    for source in sources:
        causes = {name: why for name in causes if (why := _why_idle(name, source, options))}
        if not causes:
            return
    name, why = next(iter(causes.items()))
    raise ValueError(Message(Option(name), " has no effect ", *why, "; leave it out"))
