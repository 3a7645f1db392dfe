"""Every fact about each format. No other module tests a format's name."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from .._base.arguments import Progress
from .._drawing import look
from .._graphs.maze import GraphMaze
from .._guess.text import ways
from .._sources.input_file import InputFile, PackedRows
from .._sources.row_source import Chunk, Seek
from .._values.batch import Batch
from .._values.maze import Maze
from . import blocks, gif, maz, movingai, npy, npz, num, pbm, pdf, png, svg, text
from . import json as json_format
from . import lines as lines_format
from . import matrix as matrix_format
from .lines import write_box
from .matrix import write_csv
from .tiled import read_json, read_xml, recognise_json, recognise_xml, write_json, write_xml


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
    write: Callable[..., Iterator[Chunk | Seek]]
    """Takes a RowSource, and the format's options as keywords."""
    write_graph: Callable[..., Iterator[Chunk | Seek]] | None = None
    """Likewise for a GraphSource."""
    is_picture: bool = False
    """Whether it also takes the options that all pictures share."""
    is_text: bool = True
    shows_route: bool = False
    keeps_ends: bool = False
    plays: bool = False
    """Whether it takes a Trace."""
    follows_console: bool = False
    """Whether its `encoding` and `color` options default to what the destination can show."""
    default_for: str | None = None
    """Where the command line uses it unasked: "terminal", "pipe", or piped "marks" or a "graph"."""
    separators: Separators | None = None
    """What goes round several mazes in one file, if it can hold them one after another."""
    even_rows: EvenRows | None = None
    """Set if every row has the same length, and is written without regard to the others."""
    write_batch: Callable[[Batch, Progress | None], Iterator[Chunk | Seek]] | None = None
    write_parts: Callable[[Iterator[Batch], int, str | None], Iterator[Chunk | Seek]] | None = None
    """Only a format that keeps a batch's labels has this."""
    recognise: Callable[[InputFile], bool] | None = None
    read: Callable[[InputFile], Maze] | None = None
    read_graph: Callable[[InputFile], GraphMaze | None] | None = None
    read_batch: Callable[[InputFile], Batch | None] | None = None
    """Gives None, and consumes nothing, if the file holds a single maze."""
    stream: Callable[[InputFile], PackedRows | None] | None = None

    @property
    def options(self) -> list[str]:
        return [*(self.write.__kwdefaults__ or ()), *(look.OPTIONS if self.is_picture else ())]


_BLANK_LINE = Separators(between=b"\n")

# A file is read by the first format that recognises it. The PNG reader serves other programs'
# pictures, and the text reader all text that does not say what it is.
FORMATS = {
    "pbm": Format(
        extensions=(".pbm",),
        write=pbm.write,
        keeps_ends=True,
        even_rows=EvenRows(),
        is_text=False,
        separators=Separators(),
        recognise=pbm.recognise,
        read=pbm.read,
        read_batch=pbm.read_batch,
        stream=pbm.stream,
    ),
    "npy": Format(
        extensions=(".npy",),
        write=npy.write,
        is_text=False,
        write_batch=npy.write_batch,
        recognise=npy.recognise,
        read=npy.read,
        read_batch=npy.read_batch,
    ),
    "npz": Format(
        extensions=(".npz",),
        write=npz.write,
        keeps_ends=True,
        is_text=False,
        write_batch=npz.write_batch,
        write_parts=npz.write_parts,
        recognise=npz.recognise,
        read=npz.read,
        read_batch=npz.read_batch,
    ),
    "gif": Format(
        extensions=(".gif",),
        write=gif.write,
        is_text=False,
        shows_route=True,
        keeps_ends=True,
        plays=True,
        recognise=gif.recognise,
        read=gif.read,
    ),
    "png": Format(
        extensions=(".png",),
        write=png.write,
        write_graph=png.write,
        is_picture=True,
        is_text=False,
        shows_route=True,
        keeps_ends=True,
        recognise=png.recognise,
        read=png.read,
        read_graph=png.read_graph,
    ),
    "maz": Format(
        extensions=(".maz",), write=maz.write, is_text=False, recognise=maz.recognise, read=maz.read
    ),
    "tmx": Format(
        extensions=(".tmx",),
        write=write_xml,
        keeps_ends=True,
        recognise=recognise_xml,
        read=read_xml,
    ),
    "tmj": Format(
        extensions=(".tmj",),
        write=write_json,
        keeps_ends=True,
        recognise=recognise_json,
        read=read_json,
    ),
    "svg": Format(
        extensions=(".svg",),
        write=svg.write,
        write_graph=svg.write,
        is_picture=True,
        shows_route=True,
        keeps_ends=True,
        recognise=svg.recognise,
        read=svg.read,
    ),
    "pdf": Format(
        extensions=(".pdf",),
        write=pdf.write,
        write_graph=pdf.write,
        is_picture=True,
        is_text=False,
        shows_route=True,
        keeps_ends=True,
        recognise=pdf.recognise,
        read=pdf.refuse,
    ),
    "map": Format(
        extensions=(".map",), write=movingai.write, recognise=movingai.recognise, read=movingai.read
    ),
    "json": Format(
        extensions=(".json",),
        write=json_format.write,
        write_graph=json_format.write_graph,
        read_graph=json_format.read_graph,
        default_for="graph",
        even_rows=EvenRows(skipped=1, trailing=3),
        separators=Separators(b"[\n", b",\n", b"]\n"),
        recognise=json_format.recognise,
        read=json_format.read,
    ),
    "lines": Format(
        extensions=(".lines", ".maze"),
        write=lines_format.write,
        shows_route=True,
        keeps_ends=True,
        separators=_BLANK_LINE,
    ),
    "box": Format(
        extensions=(".box",),
        write=write_box,
        shows_route=True,
        keeps_ends=True,
        separators=_BLANK_LINE,
    ),
    "num": Format(extensions=(".num",), write=num.write),
    "matrix": Format(
        extensions=(".matrix",),
        write=matrix_format.write,
        even_rows=EvenRows(),
        default_for="pipe",
        separators=_BLANK_LINE,
    ),
    "csv": Format(
        extensions=(".csv",), write=write_csv, even_rows=EvenRows(), separators=_BLANK_LINE
    ),
    "blocks": Format(
        extensions=(".blocks",),
        write=blocks.write,
        shows_route=True,
        keeps_ends=True,
        follows_console=True,
        default_for="terminal",
        separators=_BLANK_LINE,
    ),
    "text": Format(
        extensions=(".txt", ".text"),
        write=text.write,
        even_rows=EvenRows(),
        shows_route=True,
        keeps_ends=True,
        default_for="marks",
        separators=_BLANK_LINE,
        recognise=lambda file: True,
        read=ways.read,
    ),
}


def formats_where(test: Callable[[Format], object]) -> str:
    """Their names, for a message."""
    return ", ".join(name for name, about in FORMATS.items() if test(about))
