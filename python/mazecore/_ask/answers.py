"""Turns someone else's answers, in whatever form they have, into what the core can follow."""

import re
from array import array
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate, islice, repeat
from types import NoneType
from typing import Any, NamedTuple

from .._base.arguments import Shape, is_bool, is_sequence, shown
from .._native.scoring import NOT_A_MOVE, SEPARATOR, Answers, Lexicon
from .._values.integers import extended, integers_of, rows_in_bands, view_of
from .._values.route import Route
from .._values.stack import is_stack, stack_of
from .._world.world import WorldRoute

_WORDS = "up north", "right east", "down south", "left west"
_SEPARATORS = " ,;.*[](){}'\"`\u2018\u2019\u201c\u201d"
_JOINERS = "->", "=>", " \u2192 ", "<|", "|>"
_LAST_BLANK = 0x3000
_CELL = re.compile(r"[0-9]{1,9}")
_TEXTS_AT_ONCE = 1 << 14  # between two chances for Ctrl-C
_NOWHERE = -(2**31)


class Walk(NamedTuple):
    """What came of following an answer."""

    steps: int
    allowed: int
    reached: bool
    shortest: bool


@lru_cache(maxsize=16)
def lexicon_of(letters: tuple[str, ...]) -> Lexicon:
    """Anything but a letter, a word for a direction or a separator is a move that goes nowhere."""
    blanks = filter(str.isspace, map(chr, range(_LAST_BLANK + 1)))
    joiners = [it for it in _JOINERS if it.strip()[0] not in letters]
    known = dict.fromkeys([*blanks, *_SEPARATORS, *joiners], SEPARATOR)
    known.update((word, way) for way, words in enumerate(_WORDS) for word in words.split())
    ignores_case = len({letter.upper() for letter in letters}) == 4
    for case in (str.lower, str.upper, str.title, str) if ignores_case else (str,):
        known.update((case(letter), way) for way, letter in enumerate(letters))
    # Only the first byte of an unknown character counts.
    meanings = [SEPARATOR if byte >> 6 == 2 else NOT_A_MOVE for byte in range(256)]
    tokens = {}
    for text, meaning in known.items():
        if len(raw := text.encode()) == 1:
            meanings[raw[0]] = meaning
        else:
            tokens[raw.lower()] = meaning
    return Lexicon(meanings, tokens)


def _texts(texts: Any) -> Answers:
    # Unlike "replace", this gives no character that could be one of the letters.
    encoded = map(str.encode, texts, repeat("utf-8"), repeat("surrogatepass"))
    joined, lengths = bytearray(), array("q")
    while some := list(islice(encoded, _TEXTS_AT_ONCE)):
        joined += b"".join(some)
        lengths.extend(map(len, some))
    return Answers("text", joined, extended(array("q"), accumulate(lengths)))


def _moves(answers: Any) -> tuple[Answers, tuple[int, ...]]:
    if (view := view_of(answers)) is not None:
        with view:
            if view.nbytes and view.format in set("bBhHiIlLqQ"):
                moves = bytearray()
                for band in rows_in_bands(view):
                    moves += band
                return Answers("moves", moves, None, view.itemsize), view.shape or ()
    numbers, shape = integers_of("answers", answers, "q")
    return Answers("moves", numbers, None, 8), shape


def answers_for_batch(answers: Any, shape: tuple[int, int, int]) -> Answers:
    """One for each grid of a stack of this shape."""
    if isinstance(answers, (str, bytes)) or not is_sequence(answers):
        raise TypeError(
            "answers must be a list of texts, a 2-D array of moves or a 3-D array of masks, "
            f"not {shown(answers)}"
        )
    if len(answers) != shape[0]:
        raise ValueError(f"there are {len(answers):,} answers for {shape[0]:,} mazes")
    is_flat = len(getattr(answers, "shape", (0,))) == 1
    if is_flat and any(map(isinstance, answers, repeat((str, NoneType)))):
        try:
            return _texts(answers)
        except TypeError:
            at, item = next(pair for pair in enumerate(answers) if not isinstance(pair[1], str))
            cause = f"answers[{at}] is {shown(item)}, and not a text; give '' for no answer"
            raise TypeError(cause) from None
    if not shape[0]:
        return _texts(())
    if is_stack(answers):
        if (masks := stack_of(answers, "answers")).shape != shape:
            raise ValueError(f"the masks have shape {masks.shape}, and the grids have {shape}")
        return Answers("masks", masks._flat)
    moves, found = _moves(answers)
    if len(found) != 2:
        raise ValueError(f"answers has shape {found}; give moves as (count, width), padded with 4")
    return moves


def _with_ints(value: Any, depth: int = 2) -> Any:
    if depth and isinstance(value, (list, tuple)):
        return [_with_ints(item, depth - 1) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _plain(answer: Any) -> Any:
    """A list of words becomes a str, and whole floats become ints."""
    if isinstance(answer, WorldRoute):
        return answer._listed()
    if isinstance(answer, (bytes, bytearray, dict, set)) or not hasattr(answer, "__len__"):
        kind = type(answer).__name__
        raise TypeError(
            f"answer must be a str of moves, a Route or a list of positions, not {kind}"
        )
    if len(shape := tuple(getattr(answer, "shape", (0,)))) != 1 and shape[1:] != (2,):
        raise ValueError(
            f"answer has shape {shape}; give one answer: (moves,), (positions, 2) or a mask"
        )
    with suppress(TypeError, ValueError):
        if not isinstance(answer, str):
            integers_of("answer", answer, "i")
        return answer
    items = answer.tolist() if hasattr(answer, "tolist") else list(answer)
    return " ".join(items) if all(map(isinstance, items, repeat(str))) else _with_ints(items)


def _is_mask(answer: Any, shape: Shape) -> bool:
    """A grid of two columns has the shape of positions, so there a mask must hold bools."""
    if isinstance(answer, (list, tuple)) and answer and is_sequence(answer[0]):
        found: Any = len(answer), len(answer[0])
    else:
        found = None if isinstance(answer, (Route, WorldRoute)) else getattr(answer, "shape", None)
    return found is not None and tuple(found) == shape and (shape[1] != 2 or is_bool(answer[0][0]))


def _listed(answer: Any) -> Answers:
    """The answer has direction numbers or positions. After an item that is neither, none counts."""
    try:
        numbers, shape = integers_of("answer", answer, "i")
    except (TypeError, ValueError):
        numbers, shape = integers_of("answer", answer[: _sound_length(answer)], "i")
    if shape[1:] not in ((), (2,)):
        numbers, shape = array("i"), (0,)
    numbers += array("i", [_NOWHERE]) * (len(shape) * (len(answer) - shape[0]))
    return Answers("moves" if len(shape) == 1 else "positions", numbers, None, 4)


def _sound_length(answer: Any) -> int:
    """How many of the first items are ints, or rows of ints."""
    sound, unsound = 0, len(answer)
    while unsound - sound > 1:
        try:
            integers_of("answer", answer[: (sound + unsound) // 2], "i")
            sound = (sound + unsound) // 2
        except (TypeError, ValueError):
            unsound = (sound + unsound) // 2
    return sound


def answer_for_grid(answer: Any, shape: Shape) -> Answers:
    if _is_mask(answer, shape):
        return Answers("masks", stack_of([answer], "answer")._flat)
    return _texts([answer]) if isinstance(answer := _plain(answer), str) else _listed(answer)


def cells_in(answer: Any, start: int) -> "array[int]":
    """The cells that an answer visits in a graph, from the start. What is no cell becomes -1."""
    answer = answer if isinstance(answer, str) else _plain(answer)
    if isinstance(answer, str):
        words = re.findall(f"[^\\s{re.escape(_SEPARATORS)}]+", re.sub("->|\u2192", " ", answer))
        answer = [int(word) if _CELL.fullmatch(word) else -1 for word in words]
    try:
        cells, shape = integers_of("answer", answer, "i")
    except (TypeError, ValueError):
        cells, shape = integers_of("answer", answer[: _sound_length(answer)], "i")
    cells = cells if len(shape) == 1 else array("i")
    cells += array("i", [-1]) * (len(answer) - len(cells))
    return cells if cells and cells[0] == start else array("i", [start]) + cells
