"""Writes scenes onto the pages of a PDF, through ReportLab. Lengths are in millimetres."""

import io
import os
import re
from collections.abc import Iterator
from typing import Any, NoReturn

from .._base.errors import FormatError, Message, Option
from .._drawing.fonts import font_for, in_drawing_order
from .._drawing.look import Look, look_of, page_size
from .._drawing.scene import Layer, Scene
from .._drawing.scenes import Source, scene_of, size_of
from .._native.scene import LONGEST_SIDE, Paths
from .._sources.input_file import InputFile
from .._sources.row_source import Chunk

MARGIN = 14 + 14j

_POINTS = 72 / 25.4
_PARTS_ON_THE_PAGE = 2
_EVERYWHERE = -LONGEST_SIDE, -LONGEST_SIDE, 2 * LONGEST_SIDE, 2 * LONGEST_SIDE
_THICKEST_WALL = 0.8  # squares
_LARGEST_SQUARE = 12  # so that a tiny maze is not blown up to fill a page


def heading_for(room: complex) -> float:
    """The height of a title's letters. It takes twice as much."""
    return min(7, room.real / 18)


def _true_type_font(path: str) -> Any:
    from reportlab.pdfbase.ttfonts import TTFont

    def in_utf_16(code: re.Match[str]) -> str:
        return f"<{chr(int(code[1], 16)).encode('utf-16-be').hex().upper()}>"

    class Font(TTFont):  # type: ignore[misc]
        def addObjects(self, document: Any) -> None:
            """ReportLab maps a letter past U+FFFF to its number, where a PDF needs UTF-16."""
            super().addObjects(document)
            for name, part in document.idToObject.items():
                if name.startswith("toUnicodeCMap:"):
                    part.content = re.sub("<([0-9A-F]{5,6})>", in_utf_16, part.content)

    return Font(path, path)


class Document:
    def __init__(self, size: complex, font: Any, title: str | None) -> None:
        try:
            from reportlab.pdfgen.canvas import Canvas
        except ImportError as error:
            raise ImportError(
                "writing a PDF needs ReportLab: install mazecore's 'pdf' extra"
            ) from error
        self.size, self._given_font, self._file = size, font, io.BytesIO()
        self._fonts: list[Any] = []
        self._form_count = 0
        points = size.real * _POINTS, size.imag * _POINTS
        self._canvas = Canvas(
            self._file,
            points,
            invariant=True,
            pageCompression=True,
            initialFontName=self._font_for(""),
        )
        self._canvas.setTitle(title or "Maze")
        self._canvas.setAuthor("")
        self._canvas.setCreator("mazecore")

    def _font_for(self, text: str) -> str:
        """Even plain letters get a TrueType font, since a PDF's built-in ones are not embedded."""
        import reportlab
        from reportlab.pdfbase import pdfmetrics

        def lacks(font: Any, letter: str) -> bool:
            return ord(letter) not in font.face.charToGlyph

        own = os.path.join(os.path.dirname(reportlab.__file__), "fonts", "Vera.ttf")
        known = (font for font in self._fonts if not any(lacks(font, letter) for letter in text))
        if (font := next(known, None)) is None:
            font = font_for(text, self._given_font, _true_type_font, lacks, [own])
            pdfmetrics.registerFont(font)
            self._fonts.append(font)
        return str(font.fontName)

    def write(
        self, text: str, middle: complex, height: float, room: float, colour: bytes = bytes(3)
    ) -> None:
        """The text shrinks if it is wider than `room`."""
        canvas, text = self._canvas, in_drawing_order(" ".join(text.split()), "a PDF")
        font = self._font_for(text)
        height = min(height, room / (canvas.stringWidth(text, font, 1) or 1))
        canvas.setFont(font, height * _POINTS)
        canvas.setFillColorRGB(*(part / 255 for part in colour))
        baseline = self.size.imag - middle.imag - 0.36 * height
        canvas.drawCentredString(middle.real * _POINTS, baseline * _POINTS, text)

    def _paint(self, layer: Layer) -> None:
        canvas, colour = self._canvas, [part / 255 for part in layer.colour]
        if layer.width is None:
            canvas.setFillColorRGB(*colour)
        else:
            canvas.setStrokeColorRGB(*colour)
            canvas.setLineWidth(layer.width)
            canvas.setLineCap(1 if layer.is_round else 2)
            canvas.setLineJoin(int(layer.is_round))
        assert isinstance(layer.paths, Paths)
        for number, data in enumerate(layer.paths.spelled(is_pdf=True)):
            code = data.decode() + (" f" if layer.width is None else " S")
            if number < _PARTS_ON_THE_PAGE:
                canvas.addLiteral(code)
                continue
            # ReportLab compresses each page or form in one call, which Ctrl-C cannot stop.
            self._form_count += 1
            canvas.beginForm(name := f"part{self._form_count}", *_EVERYWHERE)
            canvas.addLiteral(code)
            canvas.endForm()
            canvas.doForm(name)

    def _draw(self, scene: Scene, corner: complex, scale: float) -> None:
        canvas, origin = self._canvas, corner - scale * scene.corner
        canvas.saveState()
        canvas.translate(origin.real * _POINTS, (self.size.imag - origin.imag) * _POINTS)
        canvas.scale(scale * _POINTS, -scale * _POINTS)
        if scene.paper not in (None, b"\xff\xff\xff"):
            canvas.setFillColorRGB(*(part / 255 for part in scene.paper or b""))
            canvas.rect(
                scene.corner.real, scene.corner.imag, scene.size.real, scene.size.imag, 0, 1
            )
        for layer in scene.layers:
            self._paint(layer)
        canvas.restoreState()
        for text, middle, height, colour in scene.labels:
            self.write(
                text, origin + scale * middle, scale * height, scale * scene.size.real, colour
            )

    def place(
        self,
        source: Source,
        look: Look,
        corner: complex,
        room: complex,
        thinnest: float = 0,
        spare: float = 0,
    ) -> None:
        """The maze, under its title, in the middle of a rectangle.

        No line is under `thinnest`, and `spare` squares of the left and right margins are cut off.
        """
        size, heading = size_of(source, look) - 2 * spare, heading_for(room) if look.title else 0
        room -= 2j * heading
        fitting = min(room.real / size.real, room.imag / size.imag)
        if (scale := look.square_millimetres or min(fitting, _LARGEST_SQUARE)) > fitting * 1.0001:
            cause = f" is too large for the page; the most is {int(200 * fitting) / 100} mm"
            raise ValueError(Message(Option("cell_size"), cause))
        corner += (room - scale * size) / 2
        if look.title:
            middle = corner + scale * size.real / 2 + 1j * heading
            self.write(
                look.title,
                middle,
                heading,
                room.real,
                look.wall if look.paper in (None, b"\xff" * 3) else bytes(3),
            )
        if (least := thinnest / scale) > _THICKEST_WALL:
            raise ValueError(
                f"a maze's cells would be {2 * scale:.2f} mm wide, which is too small to print; "
                "use fewer cells, a larger page, or fewer mazes or answers on a page"
            )
        scene = scene_of(source, look.at_scale(scale)._replace(title=None))
        layers = [
            each._replace(width=each.width and max(each.width, least)) for each in scene.layers
        ]
        scene = scene._replace(corner=scene.corner + spare, size=size, layers=layers)
        self._draw(scene, corner + 2j * heading, scale)

    @property
    def page_number(self) -> int:
        return int(self._canvas.getPageNumber())

    def add_bookmark(self, title: str) -> None:
        self._canvas.bookmarkPage(key := str(self.page_number))
        self._canvas.addOutlineEntry(title, key)

    def end_page(self) -> None:
        self._canvas.showPage()

    def finished(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()


def write(source: Source, *, page: Any = "a4", font: Any = None, **options: Any) -> Iterator[Chunk]:
    look, size = look_of(**options), page_size(page)
    document = Document(size, font, look.title)
    document.place(source, look, MARGIN, size - 2 * MARGIN)
    document.end_page()
    yield document.finished()


def read(file: InputFile) -> NoReturn:
    raise FormatError("a PDF can be written but not read; export its page as SVG or PNG")


write_graph = write
