"""Verdicts on answers, and the scoring of a whole batch."""

from collections.abc import Sequence
from typing import Any, NamedTuple, SupportsIndex

from .._base.arguments import Position, Progress, choice, item_index, shown
from .._base.errors import Message, Option
from .._base.publishing import public
from .._native import scoring
from .._native.scoring import Answers, Lexicon
from .._values.array import Array, ItemType, new_array
from .._values.batch import Batch
from .._values.integers import require_open
from .._values.route import UNITS, Unit, spelling
from .._values.stack import require_squares
from .answers import answers_for_batch, lexicon_of

_ITEMS: dict[str, ItemType] = {
    "valid": "?",
    "reached": "?",
    "shortest": "?",
    "steps": "q",
    "fault": "q",
    "ends": "i",
    "remaining": "i",
}


@public
class Verdict(NamedTuple):
    """What `verify` found. It is true if the answer reached the goal.

    Attributes:
        valid: Whether every move is allowed.
        reached: Whether it is valid, and ends at the goal.
        shortest: Whether it reached the goal in the fewest moves.
        steps: The number of moves in the answer.
        fault: The number of the first move that is not allowed, from 0, or None.

    >>> mazecore.verify([[0, 0], [1, 0]], "RU")
    Verdict(valid=False, reached=False, shortest=False, steps=2, fault=1)
    """

    valid: bool
    reached: bool
    shortest: bool
    steps: int
    fault: int | None

    def __bool__(self) -> bool:
        return self.reached


@public
class Verdicts:
    """What `verify_batch` found, as an Array for each field. `verdicts[i]` is one Verdict.

    Attributes:
        valid, reached, shortest: bool, (count,): as in a Verdict.
        steps: int64, (count,): the number of moves in each answer.
        fault: int64, (count,): the number of the first move that is not allowed, or -1.
        ends: int32, (count, 2): the square at which each answer stopped, or met its fault.
        remaining: int32, (count,): the fewest moves from there to the goal, or -1 for no route.

    >>> batch = mazecore.solve_batch([[[0, 0, 0]]] * 2, (0, 0), (0, 2))
    >>> verdicts = mazecore.verify_batch(batch, ["RR", "RU"])
    >>> verdicts.fault, verdicts.remaining
    (Array([-1, 1]), Array([0, 1]))
    """

    valid: Array
    reached: Array
    shortest: Array
    steps: Array
    fault: Array
    ends: Array
    remaining: Array

    def __init__(self, *args: Any, **options: Any) -> None:
        raise TypeError("Verdicts come from verify_batch(); they are not made directly")

    def __len__(self) -> int:
        return len(self.valid)

    def __bool__(self) -> bool:
        raise TypeError("Verdicts have no single truth; use all(verdicts.reached)")

    def __getitem__(self, key: SupportsIndex) -> Verdict:
        at = item_index(key, len(self))
        truths = self.valid[at], self.reached[at], self.shortest[at]
        return Verdict(*truths, self.steps[at], None if self.valid[at] else self.fault[at])

    def __repr__(self) -> str:
        reached, shortest = (bytes(it._flat).count(1) for it in (self.reached, self.shortest))
        return f"<Verdicts on {len(self)} answers: {reached} reached, {shortest} shortest>"


def scored(
    squares: memoryview,
    shape: tuple[int, int, int],
    given: dict[str, Any],
    lattice: Position | None,
    answers: Answers,
    lexicon: Lexicon,
    measures: bool = False,
    threads: object = 1,
    progress: Progress | None = None,
) -> dict[str, Array]:
    """The fields of Verdicts, but `remaining` only if it `measures`."""
    if lattice and answers.form == "masks":
        raise ValueError(Message(Option("unit", "cells"), " has no use for a mask of squares"))
    found = {
        name: new_array((shape[0], 2) if name == "ends" else shape[:1], item, "the verdicts")
        for name, item in _ITEMS.items()
        if measures or name != "remaining"
    }
    buffers = given | {name: field._flat for name, field in found.items()}
    misfit = scoring.score(squares, shape, lattice, answers, lexicon, buffers, threads, progress)
    if misfit < shape[0]:
        raise ValueError(
            f"an end of maze {misfit} is neither a cell nor an entrance; use unit='squares'"
        )
    return found


def verify_batch(
    batch: Batch,
    answers: Any,
    *,
    letters: str | Sequence[str] = "URDL",
    unit: Unit = "squares",
    threads: SupportsIndex | None = None,
    progress: Progress | None = None,
) -> Verdicts:
    """Judge an answer for each maze of a batch that has ends, as `verify` would.

    Args:
        answers: A list of texts, a 2-D array of direction numbers that is padded with 4, or a 3-D
            array of masks that are true on each route.

    >>> batch = mazecore.generate_batch(3, 5, seed=1, fields=["moves"])
    >>> mazecore.verify_batch(batch, batch.moves)
    <Verdicts on 3 answers: 3 reached, 3 shortest>
    """
    if not isinstance(batch, Batch):
        raise TypeError(f"batch must be a Batch, such as solve_batch() gives, not {shown(batch)}")
    lexicon, lattice = lexicon_of(spelling(letters, (4,))), None
    if "starts" not in batch._arrays:
        raise ValueError("this batch has no ends; make it with solved=True, or use solve_batch()")
    if choice("unit", unit, UNITS) == "cells" and len(batch):
        lattice = batch[0].lattice
        if lattice is None:
            cause = " needs to know which squares are cells, and no single lattice fits this batch"
            raise ValueError(Message(Option("unit", "cells"), cause))
    grids, (_, rows, cols) = batch._unpacked().grids, batch._shape
    if rows * cols >= 2**31:
        raise ValueError(f"each grid has {rows * cols:,} squares, and int32 cannot count so far")
    # Copies, since the core trusts them once they are checked.
    given = {name: bytes(batch._arrays[name]._flat) for name in ("starts", "goals")}
    for name, ends in given.items():
        require_open(name, memoryview(ends), grids._flat, (rows, cols), rows * cols)
    if "steps" in batch._arrays:
        given["fewest"] = bytes(batch.steps._flat)
    require_squares(grids, "grid")
    task = grids._flat, batch._shape, given, lattice, answers_for_batch(answers, batch._shape)
    verdicts = object.__new__(Verdicts)
    vars(verdicts).update(scored(*task, lexicon, True, threads, progress))
    return verdicts
