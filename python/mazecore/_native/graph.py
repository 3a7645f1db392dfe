"""Graphs as lists of edges: making them, carving them and searching them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .._base import machine
from .._base.arguments import Position, Progress, Shape
from .call import Call, ffi, fields_of, lib, list_from, numbers_in, taken_over
from .recipe import PLACES
from .search import METHODS

CELL_SIDE: int = lib.MC_CELL_SIDE
TILINGS = "squares", "hexagons", "triangles", "octagons", "rings"
ALGORITHMS = "dfs", "kruskal", "wilson", "prim", "growing-tree", "hunt-and-kill"
_WORK_OF_TUNING = 1000  # for each cell, where carving one is 1


class GraphRecipe(NamedTuple):
    algorithm: int
    seed: int
    number: int
    bias: int
    loops: int
    braid: int
    origin: int
    floor_cells: int = 0


class Level(NamedTuple):
    seed: int
    number: int
    detour: int
    forks: int
    least_forks: int


class Pieces(NamedTuple):
    pieces: int
    loops: int
    largest: int
    cut_off: int | None
    on_loop: int | None


class Edges(NamedTuple):
    """Flat int32 pairs, as bytes. All but `tidied` need them tidy."""

    pairs: memoryview
    cells: int

    @property
    def size(self) -> int:
        return len(self.pairs) // 8

    def call(self, progress: Progress | None = None) -> Call:
        return Call(self.cells + 4 * self.size, progress, cells=self.cells)

    def to_c(self, call: Call) -> Any:
        return ffi.new("mc_edges *", (numbers_in(call, self.pairs), self.size, self.cells))

    def tidied(self) -> "Edges | int":
        """The sorted edges with no repeats, or the number of the first pair that is no edge."""
        bad = ffi.new("size_t *")
        with self.call() as call:
            pairs = list_from(
                call, lambda out: lib.mc_run_tidying(self.to_c(call), out, bad, call.control)
            )
        return Edges(pairs, self.cells) if bad[0] == self.size else int(bad[0])

    def among(self, kept: bytes) -> "Edges":
        with self.call() as call:
            pairs = list_from(
                call, lambda out: lib.mc_run_keeping(self.to_c(call), kept, out, call.control)
            )
        return Edges(pairs, kept.count(1))

    def mended(self, kept: bytes, least: int, joins: bool) -> bytes:
        """Drops the kept pieces of under `least` cells and, with `joins`, bridges the others."""
        result = bytearray(kept)
        with self.call() as call:
            given = self.to_c(call), least, joins, call.pointer(result)
            call.require(lib.mc_run_mending(*given, call.control))
        return bytes(result)

    def pieces(
        self, in_largest: bytearray | None = None, progress: Progress | None = None
    ) -> Pieces:
        with self.call(progress) as call:
            found = ffi.new("mc_pieces *", {"in_largest": call.pointer(in_largest)})
            call.require(lib.mc_run_pieces(self.to_c(call), found, call.control))
        cut_off, on_loop = (None if cell < 0 else cell for cell in (found.cut_off, found.on_loop))
        return Pieces(found.pieces, found.loops, found.largest, cut_off, on_loop)

    def carved(
        self, recipe: GraphRecipe, whole: "Tiling | None", progress: Progress | None
    ) -> "Edges":
        """`whole` is the built-in shape, if these are just its edges."""
        with self.call(progress) as call:
            given = (
                whole.to_c() if whole else ffi.NULL,
                self.to_c(call),
                ffi.new("mc_graph_recipe *", recipe),
            )
            pairs = list_from(call, lambda out: lib.mc_run_graph_carving(*given, out, call.control))
        return Edges(pairs, self.cells)

    def with_stairs(self, recipe: GraphRecipe, count: int) -> "Edges":
        with self.call() as call:
            given = self.to_c(call), ffi.new("mc_graph_recipe *", recipe), count
            pairs = list_from(
                call, lambda out: lib.mc_run_stair_thinning(*given, out, call.control)
            )
        return Edges(pairs, self.cells)

    def tuned(
        self,
        tree: "Edges",
        ends: Sequence[int],
        level: Level,
        rim: memoryview | None,
        progress: Progress | None,
    ) -> "Edges":
        pairs = machine.allocate(len(tree.pairs), "the puzzle")
        with Call(_WORK_OF_TUNING * self.cells, progress, cells=self.cells) as call:
            aims = ffi.new("mc_level *", (*level, call.pointer(rim)))
            given = self.to_c(call), tree.to_c(call), *ends, aims
            call.require(lib.mc_run_graph_tuning(*given, numbers_in(call, pairs), call.control))
        return Edges(pairs.toreadonly(), self.cells)

    def fill_distances(self, start: int, out: memoryview, progress: Progress | None) -> None:
        with self.call(progress) as call:
            numbers = call.pointer_to_fill(out, "int32_t[]")
            call.require(lib.mc_run_graph_distances(self.to_c(call), start, numbers, call.control))

    def route(
        self, start: int, goal: int, progress: Progress | None, least_decoy: int | None = None
    ) -> tuple[memoryview, int, int]:
        """The route's cells and, with a `least_decoy`, its decisions and its longest decoy."""
        decoys = ffi.new("mc_decoys *", {"least_decoy": least_decoy or 0})
        with self.call(progress) as call:
            given, rest = (
                (self.to_c(call), start, goal),
                (ffi.NULL if least_decoy is None else decoys, call.control),
            )
            cells = list_from(call, lambda out: lib.mc_run_graph_route(*given, out, *rest))
        return cells, decoys.decisions, decoys.longest_decoy

    def fill_costs(
        self, ends: tuple[memoryview, memoryview], costs: memoryview, progress: Progress | None
    ) -> None:
        with Call(max(self.cells, 1024), progress, cells=self.cells) as call:
            if costs:
                fields = *(numbers_in(call, each) for each in ends), len(ends[0]), False
                queries = ffi.new("mc_queries *", (*fields, call.pointer(costs, "double[]")))
                call.require(lib.mc_run_graph_costs(self.to_c(call), queries, call.control))

    def fill_adjacency(
        self, firsts: memoryview, links: memoryview, progress: Progress | None
    ) -> None:
        with self.call(progress) as call:
            given = self.to_c(call), numbers_in(call, firsts), numbers_in(call, links)
            call.require(lib.mc_run_graph_adjacency(*given, call.control))

    def follow(self, cells: memoryview) -> int:
        """How many of a walk's first steps are along these edges."""
        allowed = ffi.new("size_t *")
        with self.call() as call:
            walk = ffi.new("mc_list *", (numbers_in(call, cells), len(cells)))
            call.require(lib.mc_run_graph_following(self.to_c(call), walk, allowed, call.control))
        return int(allowed[0])

    def explore(
        self,
        spots: memoryview | None,
        method: str,
        ends: tuple[int, int],
        progress: Progress | None,
    ) -> list[memoryview]:
        """The cells that are visited, in order, and the route, which is empty if there is none."""
        lists = ffi.new("mc_list[2]")
        with self.call(progress) as call:
            given = self.to_c(call), numbers_in(call, spots), METHODS[method], *ends
            status = lib.mc_run_graph_exploring(*given, lists, lists + 1, call.control)
            found = [taken_over(each.numbers, each.count).toreadonly() for each in lists]
            call.require(status)
        return found

    def swept_twice(self, eligible: memoryview | None) -> list[int]:
        """Two cells that are far apart, and the steps between them."""
        found = ffi.new("int32_t[3]")
        with self.call() as call:
            given = self.to_c(call), call.pointer(eligible)
            call.require(lib.mc_run_graph_sweeps(*given, found, call.control))
        return list(found)

    def farthest(self, progress: Progress | None) -> list[int]:
        """The two cells that are farthest apart, and the steps between them."""
        found = ffi.new("int32_t[3]")
        with self.call(progress) as call:
            call.require(lib.mc_run_graph_farthest(self.to_c(call), found, call.control))
        return list(found)

    def texture(self, spots: memoryview | None) -> dict[str, int]:
        counts = ffi.new("mc_texture *")
        with self.call() as call:
            given = self.to_c(call), numbers_in(call, spots)
            call.require(lib.mc_run_graph_texture(*given, counts, call.control))
        return fields_of(counts)

    def first_stray(self, passages: "Edges", woven_spots: memoryview | None) -> int | None:
        stray = ffi.new("size_t *")
        with self.call() as call:
            given = self.to_c(call), passages.to_c(call), numbers_in(call, woven_spots)
            call.require(lib.mc_run_stray(*given, stray, call.control))
        return None if stray[0] == passages.size else int(stray[0])


class Tiling(NamedTuple):
    """A built-in shape. `kept` has a byte for each of its cells, if it is masked."""

    kind: str
    rows: int
    cols: int
    floors: int = 1
    wraps_down: bool = False
    wraps_across: bool = False
    kept: bytes | None = None

    def to_c(self, call: Call | None = None) -> Any:
        kept = call.pointer(memoryview(self.kept)) if call and self.kept else ffi.NULL
        return ffi.new("mc_tiling *", (TILINGS.index(self.kind), *self[1:-1], kept))

    @property
    def all_cells(self) -> int:
        return int(lib.mc_cells_in_tiling(self.to_c()))

    @property
    def cells(self) -> int:
        return self.all_cells if self.kept is None else self.kept.count(1)

    @property
    def floor_size(self) -> Shape:
        size = lib.mc_tiling_size(self.to_c())
        return size.y, size.x

    def floor_corner(self, floor: int) -> Position:
        corner = lib.mc_floor_corner(self.to_c(), floor)
        return corner.y, corner.x

    def edges(self) -> Edges:
        """The edges between all the cells of the shape, kept or not."""
        with Call(8 * (cells := self.all_cells), None, cells=cells) as call:
            pairs = list_from(
                call, lambda out: lib.mc_run_tiling_edges(self.to_c(), out, call.control)
            )
        return Edges(pairs, cells)

    def spots(self, as_drawn: bool) -> tuple[memoryview, memoryview]:
        """(y, x) for each cell, and a byte that is set if it has an outer side."""
        spots, rim = (machine.allocate(n * self.cells, "an array of the centres") for n in (8, 1))
        with Call(len(spots), None) as call:
            outputs = numbers_in(call, spots), call.pointer(rim)
            call.require(lib.mc_run_tiling_spots(self.to_c(call), as_drawn, *outputs, call.control))
        return spots, rim

    def woven(self, edges: Edges, recipe: GraphRecipe, share: int) -> Edges:
        with edges.call() as call:
            given = self.to_c(call), edges.to_c(call), ffi.new("mc_graph_recipe *", recipe), share
            pairs = list_from(call, lambda out: lib.mc_run_weaving(*given, out, call.control))
        tidy = Edges(pairs, edges.cells).tidied()
        assert isinstance(tidy, Edges)
        return tidy


def tune_grid(
    squares: memoryview,
    mask: memoryview,
    shape: Shape,
    ends: Sequence[Position],
    level: Level,
    progress: Progress | None,
) -> None:
    with Call(_WORK_OF_TUNING * len(squares), progress) as call:
        given = call.grid(mask, shape), *ends, ffi.new("mc_level *", level), call.pointer(squares)
        call.require(lib.mc_run_grid_tuning(*given, call.control))


def covered(spots: memoryview, size: Shape, mask: memoryview, shape: Shape) -> bytes:
    result = bytearray(len(spots) // 8)
    with Call(len(spots), None) as call:
        given = numbers_in(call, spots), len(result), size, call.grid(mask, shape)
        call.require(lib.mc_run_covering(*given, call.pointer(result), call.control))
    return bytes(result)


def choose_end(
    spots: memoryview, eligible: memoryview | None, place: str, share: int, avoided: int
) -> int | None:
    """The cell for an entrance at this place, or None. mc_end_choice explains the arguments."""
    cell = ffi.new("int64_t *")
    with Call(len(spots), None) as call:
        among = numbers_in(call, spots), call.pointer(eligible), len(spots) // 8
        choice = ffi.new("mc_end_choice *", (*among, PLACES.index(place), share, avoided))
        call.require(lib.mc_run_end_choice(choice, cell, call.control))
    return None if cell[0] < 0 else int(cell[0])


def words_for_ends(seed: int, index: int, count: int) -> list[int]:
    words = ffi.new("uint64_t[]", count)
    lib.mc_draw_for_ends(seed, index, words, count)
    return list(words)
