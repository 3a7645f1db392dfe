"""The algorithms, and mc_recipe as a Python value."""

from itertools import count, takewhile
from typing import Any, NamedTuple, TypeAlias

from .._base.arguments import Position, Rect, Shape, share
from .._base.errors import Message, Option
from .call import Call, ffi, lib, position_of

ENDS = {
    None: lib.MC_ENDS_NONE,
    "corners": lib.MC_ENDS_CORNERS,
    "farthest": lib.MC_ENDS_FARTHEST,
    "random": lib.MC_ENDS_RANDOM,
    "dead-ends": lib.MC_ENDS_DEAD_ENDS,
    "farthest-shuffled": lib.MC_ENDS_FARTHEST_SHUFFLED,
    "at-distance": lib.MC_ENDS_AT_DISTANCE,
    "from-origin": lib.MC_ENDS_FROM_ORIGIN,
}
PLACES = "top", "right", "bottom", "left", "center"
DEFAULT_BIAS = 0.5

End: TypeAlias = str | Position
"""One of PLACES, or a square."""


class AlgorithmFacts(NamedTuple):
    number: int
    takes_origin: bool
    takes_bias: bool
    takes_mask: bool


ALGORITHM_FACTS = {
    ffi.string(it.name).decode(): AlgorithmFacts(n, it.takes_origin, it.takes_bias, it.takes_mask)
    for n, it in enumerate(takewhile(bool, map(lib.mc_algorithm_at, count())))
}


class Recipe(NamedTuple):
    """Everything that decides a maze of squares, once it has been checked."""

    cells: Shape
    shape: Shape
    padded: Shape
    border: bool
    algorithm: str
    seed: int
    number: int  # the maze's index
    origin: Position | None = None
    bias: float | None = None
    mask: memoryview | None = None
    allow_pieces: bool = False
    room_count: int = 0
    rooms: tuple[Rect, ...] = ()  # empty if they are to be placed at random
    loops: int = 0
    braid: float = 0.0
    entrances: str | tuple[End, End] | None = None

    @property
    def is_shaped(self) -> bool:
        is_changed = self.mask or self.room_count or self.loops or self.braid or self.entrances
        return bool(is_changed) or self.padded != self.shape

    def __enter__(self) -> "Recipe":
        return self

    def __exit__(self, *exception: object) -> None:
        """Lets go of a mask that was borrowed."""
        if self.mask is not None:
            self.mask.release()

    def to_c(self, call: Call) -> Any:
        algorithm = ALGORITHM_FACTS[self.algorithm]
        fields = (*self.cells, self.border, algorithm.number, self.seed, self.number)
        result = ffi.new("mc_recipe *", fields)
        if self.origin:
            result.has_origin, result.origin = True, self.origin
        if algorithm.takes_bias:
            result.bias = share("bias", DEFAULT_BIAS if self.bias is None else self.bias)
        if self.mask:
            result.mask, result.allow_pieces = call.pointer(self.mask), self.allow_pieces
        if self.rooms:
            result.rooms = call.keep(ffi.new("mc_rect[]", self.rooms))
        if self.is_shaped:
            result.room_count, result.loops = self.room_count, self.loops
            result.braid, kind = share("braid", self.braid), self.entrances
            result.entrances = lib.MC_ENDS_CHOSEN if isinstance(kind, tuple) else ENDS[kind]
        return result

    def chosen_entrances(self) -> list[tuple[Any, ...]]:
        """The fields of each mc_entrance."""
        ends = self.entrances if isinstance(self.entrances, tuple) else ()
        return [(PLACES.index(e),) if isinstance(e, str) else (lib.MC_AT_SQUARE, e) for e in ends]

    def extras_to_c(self) -> Any:
        fields = ffi.sizeof("mc_recipe_extras"), self.chosen_entrances(), *self.padded
        return ffi.new("mc_recipe_extras *", fields)


def refusal(status: int, recipe: Recipe, outcome: Any, ends: str | None = None) -> str | None:
    """The words for what only generating can find wrong with a recipe."""
    number, where = outcome.count, [position_of(place) for place in outcome.where]
    if status == lib.MC_MASK_EMPTY:
        first = int(recipe.border)
        return (
            "mask is empty: it is true at no cell; cells are every second square, "
            f"from {(first, first)}"
        )
    if status == lib.MC_MASK_IN_PIECES:
        places = ", ".join(map(str, where[:number])) + (", ..." if number > len(where) else "")
        return Message(
            f"mask is in {number} pieces, which begin at {places}; join them, or pass ",
            Option("allow_pieces", True),
            " for a maze in each",
        )
    if status == lib.MC_ORIGIN_MASKED:
        return f"origin {recipe.origin} is outside the mask; choose a cell where mask is true"
    if status == lib.MC_ROOM_MASKED:
        return f"room {recipe.rooms[number]} covers {where[0]}, where mask is false; move it"
    if status == lib.MC_ROOMS_OVERLAP:
        row, col = where[0]
        other = next(r for r in recipe.rooms if 0 <= row - r[0] < r[2] and 0 <= col - r[1] < r[3])
        return f"room {recipe.rooms[number]} overlaps room {other} at {where[0]}; move one of them"
    if status == lib.MC_ROOMS_UNPLACED:
        return Message(
            Option("rooms", recipe.room_count),
            f" cannot be placed: only {number} found a space of 2 x 2 cells or more; "
            "ask for fewer, or for a larger maze",
        )
    if status == lib.MC_TOO_MANY_LOOPS:
        return Message(
            Option("loops", recipe.loops),
            f" is too many: at most {number} are possible in this maze",
        )
    if status == lib.MC_NO_ENTRANCES:
        return (
            "entrances need a maze that reaches the outer wall in two places, and this mask keeps "
            "it away; extend the mask to the outermost cells, or crop it"
        )
    if status == lib.MC_BAD_ENTRANCE:
        return f"the entrance {where[0]} is neither a cell nor in the outer wall beside one"
    if status == lib.MC_SAME_ENTRANCES:
        return f"the two entrances must differ, and both are at {where[0]}"
    if status == lib.MC_NO_ENDS and ends == "dead-ends":
        cause = " needs two dead ends that are joined, and this maze has none; a filter such as "
        return Message(Option("ends", ends), cause, Option("steps", ""), " skips those")
    if status == lib.MC_NO_ENDS and ends == "from-origin":
        cause = " needs a goal that is joined to the start, and this maze has none"
        return Message(Option("origin", "start"), cause)
    if status == lib.MC_NO_ENDS:
        return "solved=True needs two different cells that are joined, and this maze has none"
    return None
