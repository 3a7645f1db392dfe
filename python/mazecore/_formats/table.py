"""Every fact about each format. No other module tests a format's name.

A format's module is imported when one of its functions is first needed. Its `write` takes a
RowSource and the format's options, and its `read` takes an InputFile. It may also have
`write_graph`, `write_batch`, `write_parts`, `write_marked`, `read_graph`, `read_batch`, `stream`
and `recognise`.
"""

import re
from collections.abc import Callable
from importlib import import_module
from math import isqrt
from typing import TYPE_CHECKING, Any, NamedTuple

from .._drawing.look import OPTIONS as LOOK
from .._sources.frames import ANIMATION_OPTIONS
from .._sources.input_file import InputFile
from .._sources.markup import root_name

if TYPE_CHECKING:  # tools that freeze a program find the modules here
    pass


class Separators(NamedTuple):
    before: bytes = b""
    between: bytes = b""
    after: bytes = b""


class EvenRows(NamedTuple):
    skipped: int = 0
    """The bytes at the start of a row that are different in the first row."""
    trailing: int = 0
    """The bytes after the last row."""


class Format(NamedTuple):
    extensions: tuple[str, ...]
    module: str
    suffix: str = ""
    """Where two formats share a module, this ends the names of this one's functions."""
    fits: Callable[[InputFile], object] | None = None
    """Whether a file begins as this format does. Without it, the format is read as `text`."""
    options: tuple[str, ...] = ()
    is_text: bool = True
    shows_route: bool = False
    keeps_ends: bool = False
    takes_graph: bool = False
    plays: bool = False
    """Whether it takes a Trace."""
    is_array: bool = False
    """Whether it has its own way to hold a whole batch."""
    keeps_labels: bool = False
    leaves_out: tuple[str, ...] = ()
    """The labels that it does not store even so, since they follow from the ends."""
    follows_console: bool = False
    """Whether its `encoding` and `color` options default to what the destination can show."""
    default_for: str | None = None
    """Where the command line uses it unasked: "terminal", "pipe", or piped "marks" or a "graph"."""
    separators: Separators | None = None
    """What goes round several mazes in one file, if it can hold them one after another."""
    even_rows: EvenRows | None = None
    """Set if every row has the same length, and is written without regard to the others."""

    def function(self, name: str) -> Any:
        """The function of this name in the format's module, or None if it has none."""
        return getattr(import_module(f"{__package__}.{self.module}"), name + self.suffix, None)

    def tried(self, name: str, file: InputFile) -> Any:
        """What one of the optional readers finds. With None, it has consumed nothing."""
        reader = self.function(name)
        return reader and reader(file)


def _begins(pattern: bytes) -> Callable[[InputFile], object]:
    return lambda file: re.match(pattern, file.head)


def _is_own_gif(file: InputFile) -> object:
    return file.head.startswith(b"GIF89a") and FORMATS["gif"].tried("recognise", file)


def _is_maz(file: InputFile) -> object:
    """Such a file has no header, and a byte for each cell of a square."""
    return isqrt(len(file.head)) ** 2 == len(file.head) and FORMATS["maz"].tried("recognise", file)


def _is_tiled_json(file: InputFile) -> object:
    keys = r'"(tilewidth|tilesets|compressionlevel)"\s*:|"layers"\s*:\s*\[\s*\{'
    return file.is_json_object and re.search(keys, file.opening)


def _is_task(file: InputFile) -> object:
    """Another program may have put the keys in another order, but the maze is drawn as ours."""
    line = file.opening.lstrip().partition("\n")[0]
    has_key = re.search(r'"(index|steps)"\s*:', line)
    return file.is_json_object and has_key and re.search(r'"maze"\s*:\s*"[#.SG]', line)


_BLANK_LINE = Separators(between=b"\n")
_MARKED: dict[str, Any] = {"shows_route": True, "keeps_ends": True}
_LABELLED: dict[str, Any] = {"keeps_ends": True, "is_array": True, "keeps_labels": True}

# A file is read by the first format that it fits. The PNG reader serves other programs' pictures,
# and the text reader all text that does not say what it is.
FORMATS = {
    "pbm": Format(
        (".pbm",),
        "pbm",
        fits=_begins(rb"P[14](\s*#|\s+[0-9]|\s*$)"),
        is_text=False,
        keeps_ends=True,
        separators=Separators(),
        even_rows=EvenRows(),
    ),
    "npy": Format((".npy",), "npy", fits=_begins(b"\x93NUMPY"), is_text=False, is_array=True),
    "npz": Format(
        (".npz",),
        "npz",
        fits=_begins(b"PK\3\4|PK\5\6"),
        is_text=False,
        **_LABELLED,
    ),
    "parquet": Format(
        (".parquet",), "parquet", fits=_begins(b"PAR1\x15"), is_text=False, **_LABELLED
    ),
    "gif": Format(
        (".gif",),
        "gif",
        fits=_is_own_gif,
        options=("scale", "frame", "wall_color", "open_color", "route_color", *ANIMATION_OPTIONS),
        is_text=False,
        plays=True,
        **_MARKED,
    ),
    "png": Format(
        (".png",),
        "png",
        fits=lambda file: file.is_picture,
        options=("scale", "fit", "frame", "heat", "bare", "font", *LOOK),
        is_text=False,
        takes_graph=True,
        **_MARKED,
    ),
    "maz": Format((".maz",), "maz", fits=_is_maz, is_text=False),
    "tmx": Format(
        (".tmx",),
        "tiled",
        "_xml",
        lambda file: root_name(file) == "map",
        ("scale", "tile_picture"),
        keeps_ends=True,
    ),
    "tmj": Format(
        (".tmj",), "tiled", "_json", _is_tiled_json, ("scale", "tile_picture"), keeps_ends=True
    ),
    "svg": Format(
        (".svg",),
        "svg",
        fits=lambda file: root_name(file) is not None,
        options=("scale", *LOOK),
        takes_graph=True,
        **_MARKED,
    ),
    "pdf": Format(
        (".pdf",),
        "pdf",
        fits=_begins(b"%PDF-"),
        options=("page", "font", *LOOK),
        is_text=False,
        takes_graph=True,
        **_MARKED,
    ),
    "map": Format(
        (".map",),
        "movingai",
        fits=lambda file: re.match(r"\s*type[ \t]+\w+\s+(height|width)\b", file.opening),
    ),
    "jsonl": Format(
        (".jsonl",),
        "jsonl",
        fits=_is_task,
        leaves_out=("routes", "distances", "policy"),
        **_LABELLED,
    ),
    "json": Format(
        (".json",),
        "json",
        fits=lambda file: file.is_json_object or file.is_json_of_objects,
        takes_graph=True,
        default_for="graph",
        separators=Separators(b"[\n", b",\n", b"]\n"),
        even_rows=EvenRows(skipped=1, trailing=3),
    ),
    "lines": Format((".lines", ".maze"), "lines", separators=_BLANK_LINE, **_MARKED),
    "box": Format((".box",), "lines", "_box", separators=_BLANK_LINE, **_MARKED),
    "num": Format((".num",), "num"),
    "matrix": Format(
        (".matrix",), "matrix", default_for="pipe", separators=_BLANK_LINE, even_rows=EvenRows()
    ),
    "csv": Format((".csv",), "matrix", "_csv", separators=_BLANK_LINE, even_rows=EvenRows()),
    "blocks": Format(
        (".blocks",),
        "blocks",
        options=("encoding", "color"),
        follows_console=True,
        default_for="terminal",
        separators=_BLANK_LINE,
        **_MARKED,
    ),
    "text": Format(
        (".txt", ".text"),
        "text",
        fits=lambda file: True,
        default_for="marks",
        separators=_BLANK_LINE,
        even_rows=EvenRows(),
        **_MARKED,
    ),
}


def formats_where(test: Callable[[Format], object]) -> str:
    """The names of the formats that pass the test, as a list for a message."""
    return ", ".join(name for name, about in FORMATS.items() if test(about))
