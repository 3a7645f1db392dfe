"""Calling a function of mazecore.h from numba's compiled code."""

import ctypes

import numba
import numpy

import mazecore

mc_check = ctypes.CDLL(mazecore.get_library()).mc_check
mc_check.argtypes, mc_check.restype = [ctypes.c_void_p] * 3, ctypes.c_int


@numba.njit
def count_loops(squares):
    grid = numpy.empty(3, numpy.uint64)  # an mc_grid, on a 64-bit machine
    grid[0], grid[1], grid[2] = squares.ctypes.data, squares.shape[0], squares.shape[1]
    report = numpy.zeros(9, numpy.uint64)  # an mc_report
    status = mc_check(grid.ctypes.data, report.ctypes.data, 0)
    return int(report[2]) if status == 0 else -1


assert count_loops(numpy.asarray(mazecore.generate(101, loops=5))) == 5
