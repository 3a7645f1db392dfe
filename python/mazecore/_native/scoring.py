"""Following answers through their grids."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from .._base.arguments import Position, Progress
from .call import Call, ffi, lib

NOT_A_MOVE: int = lib.MC_NOT_A_MOVE
SEPARATOR: int = lib.MC_SEPARATOR

_FORMS = "text", "moves", "positions", "masks"
_POINTERS = {
    **dict.fromkeys(("valid", "reached", "shortest"), "uint8_t[]"),
    **dict.fromkeys(("steps", "fault"), "int64_t[]"),
    **dict.fromkeys(("starts", "goals", "fewest", "ends", "remaining"), "int32_t[]"),
}


class Lexicon:
    """An mc_lexicon. The tokens are UTF-8, with their ASCII letters in lower case."""

    def __init__(self, meanings: Sequence[int], tokens: dict[bytes, int]) -> None:
        ordered = sorted(tokens, key=lambda token: (token[0], -len(token)))
        self._texts = [ffi.new("uint8_t[]", list(token)) for token in ordered]
        fields = [(text, len(text), tokens[it]) for text, it in zip(self._texts, ordered)]
        self._tokens = ffi.new("mc_token[]", fields)
        alone, initials = [bytes([byte]) for byte in range(256)], bytes(it[0] for it in ordered)
        in_words = [meaning if it.isalpha() else SEPARATOR for it, meaning in zip(alone, meanings)]
        firsts = [initials.find(it.lower()) + 1 for it in alone]
        self.pointer = ffi.new(
            "mc_lexicon *", (meanings, in_words, firsts, self._tokens, len(tokens))
        )


class Answers(NamedTuple):
    """Without `limits`, which are the int64 offsets at which they end, all have one size."""

    form: Literal["text", "moves", "positions", "masks"]
    contents: Any
    limits: Any = None
    move_size: int = 1


def score(
    squares: memoryview,
    shape: Sequence[int],
    lattice: Position | None,
    answers: Answers,
    lexicon: Lexicon,
    buffers: dict[str, Any],
    threads: object,
    progress: Progress | None,
) -> int:
    """`buffers` has the arrays of mc_scoring by name.

    It returns the first entry with an end that does not suit the lattice, or else their count.
    """
    size = memoryview(answers.contents).nbytes
    with Call(len(squares) + size, progress, threads) as call:
        if not (count := shape[0]):
            return 0
        scoring = ffi.new("mc_scoring *", {"size": size // count, "first_misfit": count})
        scoring.grids = call.pointer(squares), *shape
        scoring.lattice = _kept = ffi.new("mc_position *", lattice) if lattice else ffi.NULL
        scoring.form, scoring.move_size = _FORMS.index(answers.form), answers.move_size
        scoring.answers = call.pointer(answers.contents if size else bytearray(1))
        scoring.limits, scoring.lexicon = (
            call.pointer(answers.limits, "int64_t[]"),
            lexicon.pointer,
        )
        for name, view in buffers.items():
            setattr(scoring, name, call.pointer(view, _POINTERS[name]))
        call.require(lib.mc_run_scoring(scoring, call.control))
        return int(scoring.first_misfit)
