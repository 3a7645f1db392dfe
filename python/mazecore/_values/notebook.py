"""How a value shows itself in a notebook, without depending on the code that draws it."""

from collections.abc import Callable
from typing import Any, ClassVar


class InNotebook:
    __slots__ = ()

    _draw: ClassVar[Callable[[Any, str], Any]]
    """The package sets this hook. It takes the value and a kind of picture, and may give None."""

    def _repr_svg_(self) -> Any:
        return self._draw("svg")

    def _repr_png_(self) -> Any:
        return self._draw("png")

    def _repr_html_(self) -> Any:
        return self._draw("html")
