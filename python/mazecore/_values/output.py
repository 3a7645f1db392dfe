"""Checks a buffer that the caller wants filled or viewed."""

import sys
from math import prod
from typing import Any, TypeAlias

from .._base.arguments import Shape
from .array import Array
from .grid import BYTE_FORMATS

Buffer: TypeAlias = Any
"""Anything with the buffer protocol: bytearray, mmap, a NumPy array and so on."""

_NATIVE_ORDER = "@=<" if sys.byteorder == "little" else "@=>!"


class Output:
    """A contiguous buffer of bytes or of int32. Use it in a `with` block."""

    __slots__ = ("_item_size", "_views", "name", "shape")

    def __init__(
        self, buffer: Buffer, name: str = "buffer", *, int32: bool = False, is_written: bool = True
    ) -> None:
        if isinstance(buffer, Array):
            buffer = buffer.data
        elif type(buffer).__name__ == "SharedMemory":
            buffer = buffer.buf
        try:
            view = memoryview(buffer)
        except TypeError:
            raise TypeError(
                f"{name} must be a {'writable ' * is_written}buffer, such as a bytearray, an mmap "
                f"or a NumPy array, not {type(buffer).__name__}"
            ) from None
        self.name, self.shape = name, view.shape or ()
        self._views, self._item_size = [view], 4 if int32 else 1
        if fault := self._fault(view, is_written):
            view.release()
            raise fault

    def _fault(self, view: memoryview, is_written: bool) -> Exception | None:
        if view.readonly and is_written:
            return TypeError(f"{self.name} is read-only; pass a writable one, such as a bytearray")
        if self._item_size == 4:
            fits, wanted = view.format.lstrip(_NATIVE_ORDER) in ("i", "l"), "int32"
        else:
            fits, wanted = view.format.lstrip("@=<>!") in BYTE_FORMATS, "uint8, int8 or bool"
        if not fits or view.itemsize != self._item_size:
            return TypeError(
                f"{self.name} has {view.itemsize}-byte items of format {view.format!r}; "
                f"it must hold {wanted}"
            )
        if not view.c_contiguous:
            return ValueError(
                f"{self.name} is strided, with strides {view.strides}; it must be contiguous "
                "and row-major, so use a contiguous copy of it"
            )
        return None

    def __enter__(self) -> "Output":
        return self

    def __exit__(self, *exception: object) -> None:
        # A traceback would keep the views alive, and their owner could not close its mmap.
        for view in reversed(self._views):
            view.release()

    def grid_shape(self, packed: bool, dimensions: int = 2) -> Shape:
        """The size of the grids that the buffer is shaped for, when the caller gave none."""
        if len(self.shape) != dimensions:
            raise TypeError(
                f"give a size: {self.name} has shape {self.shape}, and only a {dimensions}-D one "
                "tells its own"
            )
        if packed:
            raise TypeError(f"give a size: a packed {self.name} does not tell its exact width")
        return self.shape[-2], self.shape[-1]

    def flat(self, shape: tuple[int, ...], packed: bool = False) -> memoryview:
        """The bytes to fill, until the `with` block ends. A flat buffer may be longer."""
        if packed:
            shape = (*shape[:-1], (shape[-1] + 7) // 8)
        if len(self.shape) != 1 and self.shape != shape:
            raise ValueError(f"{self.name} has shape {self.shape}; it must be {shape}, or flat")
        if prod(self.shape) < prod(shape):
            raise ValueError(
                f"{self.name} is too short: it has {self.shape[0]} items, and shape {shape} "
                f"needs {prod(shape)}"
            )
        if not prod(shape):
            return memoryview(bytearray())
        with self._views[0].cast("B") as whole:
            self._views.append(whole[: prod(shape) * self._item_size])
        return self._views[-1]
