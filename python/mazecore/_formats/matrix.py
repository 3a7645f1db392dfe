"""Rows of 0 and 1, with spaces or as CSV."""

from collections.abc import Iterator

from .._native.paint import Alphabet
from .._sources.row_source import Chunk, RowSource, letters, spelled

SPACED = Alphabet(letters(b"01"), separator=b" ", after=b"\n")
CSV = Alphabet(letters(b"01"), separator=b",", after=b"\n")


def write(source: RowSource) -> Iterator[Chunk]:
    return spelled(source.bands(), source.cols, SPACED)


def write_csv(source: RowSource) -> Iterator[Chunk]:
    return spelled(source.bands(), source.cols, CSV)
