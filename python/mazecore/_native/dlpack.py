"""Lending an array's memory to another library through DLPack."""

import ctypes
from typing import Any

from .call import ffi, lib
from .grid import address_of

_KINDS = {"i": 0, "u": 1, "f": 2, "b": 6}
_READ_ONLY, _COPIED = 1, 2


def capsule_of(
    flat: memoryview, shape: tuple[int, ...], type_string: str, has_flags: bool, is_copy: bool
) -> Any:
    """The capsule keeps `flat` alive for as long as its taker needs it."""
    if not lib.mc_capsule_maker:
        raise BufferError("DLPack needs CPython; use numpy.asarray() here")
    flags = _READ_ONLY * flat.readonly + _COPIED * is_copy
    kind = _KINDS[type_string[1]], 8 * int(type_string[2:])
    loan = ffi.new("mc_loan *", (address_of(flat), len(shape), shape, *kind, has_flags, flags))
    # Only ctypes can call C with the GIL held, and take an object back.
    signature = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.py_object, ctypes.c_void_p)
    make = signature(int(ffi.cast("uintptr_t", lib.mc_capsule_maker)))
    return make(flat, int(ffi.cast("uintptr_t", loan)))
