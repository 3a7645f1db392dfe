"""Reads a file with one of the readers' rules left out."""

import pkgutil
from contextlib import ExitStack, contextmanager
from importlib import import_module
from unittest.mock import patch

from mazecore import FormatError, _guess, loads
from mazecore._guess import rules
from mazecore._native.pixels import Ink

RULES = [name for name, rule in vars(rules).items() if isinstance(rule, rules.Rule)]
MODULES = [
    import_module(found.name)
    for found in pkgutil.walk_packages(_guess.__path__, "mazecore._guess.")
    if not found.name.endswith(".rules")
]
# What a rule's function gives when the rule is left out. Any other gives an empty list.
PERMISSIONS = """is_like_a_grid proves_its_colours is_in_a_margin has_straight_edges shows_grid
has_doorways_only""".split()  # noqa: SIM905
STAND_INS = {
    **dict.fromkeys(PERMISSIONS, lambda *_: True),
    "turned_right": lambda table, counts, maze, wall: maze,
    "without_ticks": lambda region: region.box,
    "mended": lambda edges, stripes, width: stripes,
    "without_grid_lines": lambda edges: 0,
    **dict.fromkeys(
        ["is_a_speck", "is_an_item", "stands_out", "has_single_squares"], lambda *_: False
    ),
    **dict.fromkeys(
        ["leaves_nothing_to_find", "is_shaped", "close_clipped_sides"], lambda *_: False
    ),
    "with_own_floor": lambda picture, colouring, found: colouring,
}


def places_of(name):
    """The modules that have the rule's function, each with its name there."""
    return [(each, own) for each in MODULES for own in (name, f"_{name}") if hasattr(each, own)]


@contextmanager
def left_out(name):
    with ExitStack() as stack:
        for module, own in places_of(name):
            stack.enter_context(patch.object(module, own, STAND_INS.get(name, lambda *_: [])))
        yield


def outcome(data, options):
    """The maze's rows with its ends, or the refusal, and a count of the passes over its pixels."""
    passes = []

    def counted(function):
        return lambda *given: passes.append(function) or function(*given)

    with ExitStack() as stack:
        for name in ("profiles", "kinds"):
            stack.enter_context(patch.object(Ink, name, counted(getattr(Ink, name))))
        for module, own in places_of("run_lengths") + places_of("pairs_of"):
            stack.enter_context(patch.object(module, own, counted(getattr(module, own))))
        try:
            maze = loads(data, **options)
        except FormatError as error:
            return "refused" + " with advice" * ("; give " in str(error)), len(passes)
    return str(maze).replace("\n", " ") + " with unknown ends" * bool(maze._doubt), len(passes)
