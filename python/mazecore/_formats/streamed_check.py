"""Checks a file that is too large to hold, a band of rows at a time."""

from contextlib import ExitStack, closing

from .._base.arguments import Progress
from .._calls.analysis import Report
from .._native import packing
from .._native.analysing import Checker
from . import inversion
from .cell_walls import bit_table
from .input_file import PackedRows

_FLIPPED = bytes(reversed(range(256)))


def check_in_bands(
    file: PackedRows, doubts_ones: bool, threads: object, progress: Progress
) -> Report:
    """A pipe can be read only once. So if the top looks inverted, both readings are checked."""
    (rows, cols), done = file.shape, 0
    stride = (cols + 7) // 8
    top = bottom = b""
    left, right = bytearray(), bytearray()
    with ExitStack() as stack:
        ones, zeros = stack.enter_context(closing(Checker(cols, threads))), None
        for band in file.bands:
            top = top or bytes(packing.unpack(band[:stride], cols))
            if not done and doubts_ones and inversion.could_be_top(top):
                zeros = stack.enter_context(closing(Checker(cols, threads)))
            ones.feed(band)
            if zeros:
                whole = band.tobytes()
                zeros.feed(memoryview(whole.translate(_FLIPPED)))
                left += whole[::stride].translate(bit_table(7))
                right += whole[stride - 1 :: stride].translate(bit_table(-cols % 8))
                bottom = bytes(packing.unpack(band[-stride:], cols))
            progress(done := done + len(band), rows * stride)
        report, sides = Report(*ones.finish()), [top, bytes(right), bottom, bytes(left)]
        is_suspect = zeros and not report.perfect and inversion.could_be_inverted(sides)
        if zeros and is_suspect and inversion.is_maze_of_zeros(sides, Report(*zeros.finish())):
            raise inversion.refusal()
    return report
