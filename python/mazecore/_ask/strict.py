"""What a maze lacks of a full lattice of cells in a closed border."""

from functools import cache
from typing import NamedTuple

from .._base.arguments import Position, Shape, counted
from .._native.analyze import find_flaws

# With a border, with none, and with one on some sides.
_LATTICES = (1, 1), (0, 0), (0, 1), (1, 0)
_MOST_GAPS = 2


class Flaws(NamedTuple):
    is_flawed: bytes
    """A byte for each grid."""
    faults: tuple[str, ...]
    """Those of the first grid that has any."""


def _open_sides(shape: Shape, lattice: Position) -> list[str]:
    """A border that begins at the top or the left must end on the far side too."""
    sides = zip(("bottom", "right"), shape, lattice)
    return [name for name, length, first in sides if first and length % 2 == 0]


def _best_lattice(squares: memoryview, shape: Shape) -> Position:
    @cache
    def misfit(lattice: Position) -> int:
        cells, posts, gaps = find_flaws(squares[: shape[0] * shape[1]], shape, lattice)[1]
        return cells[0] + posts[0] + max(0, gaps[0] - _MOST_GAPS) + len(_open_sides(shape, lattice))

    fitting = [each for each in _LATTICES if each[0] < shape[0] and each[1] < shape[1]]
    return next((each for each in fitting if not misfit(each)), None) or min(fitting, key=misfit)


def flaws_in(squares: memoryview, shape: Shape, known: Position | None) -> Flaws:
    """The grids follow each other. Without a known lattice, the first one's best fit is used."""
    lattice = known if known in _LATTICES else _best_lattice(squares, shape)
    is_flawed, kinds = find_flaws(squares, shape, lattice)
    (cells, cell), (posts, post), (gaps, gap) = ((n, divmod(at, shape[1])) for n, at in kinds)
    faults = [
        f"cells in place of the outer wall at the {side}" for side in _open_sides(shape, lattice)
    ]
    is_flawed = b"\1" * len(is_flawed) if faults else is_flawed
    if cells:
        faults.append(f"{counted(cells, 'cell')} not carved, the first at square {cell}")
    if posts:
        faults.append(f"{counted(posts, 'post')} missing, the first at square {post}")
    if gaps > _MOST_GAPS:
        faults.append(f"{gaps:,} gaps in the outer wall, the third at square {gap}")
    return Flaws(is_flawed, tuple(faults))
