"""How the public names present themselves to pickle and to help()."""

from collections.abc import Callable
from types import FunctionType
from typing import Any, TypeVar

_Public = TypeVar("_Public", bound=Callable[..., Any])
_HAS_STAR_ARGS, _HAS_STAR_KEYWORDS = 0x04, 0x08


def _show_signature(function: Any, taker: Any = None) -> None:
    """The types are left to the checkers, because spelled out they would bury the names."""
    code, defaults = function.__code__, function.__defaults__ or ()
    if code.co_flags & _HAS_STAR_ARGS:
        return
    names, first = code.co_varnames, code.co_argcount - len(defaults)
    keywords = {**(taker.__kwdefaults__ if taker else {}), **(function.__kwdefaults__ or {})}
    parts = [*names[:first], *map("{}={!r}".format, names[first:], defaults)]
    required = [n for n in names[code.co_argcount :][: code.co_kwonlyargcount] if n not in keywords]
    if required or keywords:
        parts += ["*", *required, *map("{}={!r}".format, keywords, keywords.values())]
    parts += ["**options"] if code.co_flags & _HAS_STAR_KEYWORDS and not taker else []
    function.__text_signature__ = f"({', '.join(parts)})"


def public(member: _Public) -> _Public:
    """A pickle names its class's module, and only the package's own name is promised to stay."""
    member.__module__ = "mazecore"
    if not isinstance(member, type):
        _show_signature(member, getattr(member, "_taker", None))
    for name, method in vars(member).items() if isinstance(member, type) else ():
        method = getattr(method, "__func__", method)
        if isinstance(method, FunctionType) and (name == "__init__" or name[0] != "_"):
            _show_signature(method)
    return member


def passes_options_to(taker: Callable[..., Any]) -> Callable[[_Public], _Public]:
    """Has `public` show the taker's keywords in place of a function's **options."""

    def marked(function: Any) -> Any:
        function._taker = taker
        return function

    return marked
