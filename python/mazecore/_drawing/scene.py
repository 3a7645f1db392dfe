"""What a picture shows, in any format. A point is x + yj, in squares, and a cell is 2 wide."""

from cmath import exp, pi
from collections.abc import Callable, Iterable
from itertools import count
from typing import Any, NamedTuple

from .._base.colours import GOAL_COLOUR, START_COLOUR
from .._native.scene import Paths
from .look import Look

MARGIN = 2

_ARROW = 0, 0.75 + 0.55j, 0.75 + 0.18j, 1.45 + 0.18j, 1.45 - 0.18j, 0.75 - 0.18j, 0.75 - 0.55j
_ARROWHEAD = 0.45, -0.36 + 0.45j, -0.36 - 0.45j
_WIDEST_IN_A_CELL = 1.3  # heights, which is two Latin letters
_ARROW_LENGTH = 1.45
_STAR = [-1j * exp(pi * 1j * point / 5) * (0.33 if point % 2 else 0.78) for point in range(10)]


class Layer(NamedTuple):
    name: str
    paths: Paths | Iterable[bytes]
    """SVG's path data is only for a scene that was made to be streamed."""
    colour: bytes
    width: float | None = None
    """The width of the stroke, or None for a fill."""
    is_round: bool = True
    """Otherwise a stroke's ends and corners are square."""


class Label(NamedTuple):
    text: str
    middle: complex
    height: float
    colour: bytes


class Scene(NamedTuple):
    corner: complex
    size: complex
    paper: bytes | None
    layers: list[Layer]
    labels: list[Label]
    title: str | None = None


def text_width(text: str) -> float:
    """Enough for a line of any font, in its own heights."""
    return sum(1.0 if letter > "\u2e7f" else 0.64 for letter in text)


def with_title(scene: Scene, title: str | None, colour: bytes) -> Scene:
    if not title:
        return scene
    height = round(scene.size.real / max(20, 1.1 * text_width(title)), 2)
    label = Label(title, scene.corner + scene.size.real / 2 - 0.9j * height, height, colour)
    corner, size = scene.corner - 2j * height, scene.size + 2j * height
    return scene._replace(corner=corner, size=size, labels=[label, *scene.labels], title=title)


def zoom_for(size: complex) -> float:
    """A large maze gets larger arrows, which could otherwise not be found."""
    return min(4, max(1, round(max(size.real, size.imag) / 20) / 2))


def margin_for(size: complex) -> complex:
    """Room for an arrow, on each side of a maze of this size."""
    return MARGIN * zoom_for(size) * (1 + 1j)


class End(NamedTuple):
    middle: complex
    outward: complex = 0
    """From a doorway, or 0 for an end inside the maze."""


def _layer_for(end: End, is_goal: bool, look: Look, clearance: float, zoom: float) -> Layer:
    name, colour = ("goal", GOAL_COLOUR) if is_goal else ("start", START_COLOUR)
    way = end.outward / (abs(end.outward) or 1)
    if way and look.markers != "dots":  # outside the doorway, so that it stays clear
        tip = end.middle + way * (clearance + zoom * _ARROW_LENGTH * is_goal)
        way *= zoom
        return Layer(
            name, Paths.of([[tip + point * (-way if is_goal else way) for point in _ARROW]]), colour
        )
    size = zoom if way else 0.6 if look.has_blocks else 1
    middle = end.middle + way * (clearance + 0.7 * size)
    if is_goal:
        return Layer(name, Paths.of([[middle + size * point for point in _STAR]]), colour)
    return Layer(name, Paths.of([[middle]]), colour, size * 1.05)


def end_layers(ends: list[End | None], look: Look, clearance: float, size: complex) -> list[Layer]:
    """`clearance` is from the middle of a doorway to just outside it."""
    shown = enumerate(ends if look.markers != "none" else [])
    return [
        _layer_for(end, number == 1, look, clearance, zoom_for(size))
        for number, end in shown
        if end
    ]


def _is_short(text: str) -> bool:
    return text_width(text) <= _WIDEST_IN_A_CELL


def key_of(look: Look) -> dict[str, str]:
    """A text that would not fit its cell stands below the maze, and gets a number in the cell."""
    texts = dict.fromkeys(text for _, text in look.marks if text is not None)
    numbers = (number for number in map(str, count(1)) if number not in texts)
    return dict(zip((text for text in texts if not _is_short(text)), numbers))


def marks_of(look: Look, middle_of: Callable[[Any], complex]) -> tuple[list[Layer], list[Label]]:
    size, key = 1 if look.has_blocks else 1.6, key_of(look)
    dots = Paths.of([middle_of(place)] for place, text in look.marks if text is None)
    texts = ((place, key.get(text, text)) for place, text in look.marks if text is not None)
    labels = [
        Label(text, middle_of(place), size / max(1, text_width(text)), look.mark)
        for place, text in texts
    ]
    return [Layer("marks", dots, look.mark, 0.5 * size)], labels


class Note(NamedTuple):
    """A line of the legend below a maze, after a number or an arrowhead that points `way`."""

    text: str
    way: complex = 0


def notes_of(look: Look, has_stairs: bool) -> list[Note]:
    stairs = [
        Note("Up to the same place, one floor higher", -1j),
        Note("Down, one floor lower", 1j),
    ]
    return stairs * has_stairs + [
        Note(f"{number}: {text}") for text, number in key_of(look).items()
    ]


def note_height(notes: list[Note], size: complex) -> float:
    """The height of the letters, for a scene of this size. A line takes one and a half of it."""
    widest = max((text_width(note.text) + 3 * bool(note.way) for note in notes), default=1)
    return round(min(max(1.4, size.real / 34), size.real / widest), 2)


def with_notes(scene: Scene, notes: list[Note], colour: bytes) -> Scene:
    height, labels, heads = note_height(notes, scene.size), [], []
    for number, (text, way) in enumerate(notes):
        middle = scene.corner + complex(
            scene.size.real / 2, scene.size.imag + (1.5 * number + 0.6) * height
        )
        labels.append(Label(text, middle, height, colour))
        at = middle - height * (0.42 * text_width(text) + 0.9)
        heads += [[at + height * way * point for point in _ARROWHEAD]] * bool(way)
    layers = [Layer("legend", Paths.of(heads), colour)] if heads else []
    size = scene.size + 1.5j * height * len(notes)
    return scene._replace(size=size, layers=scene.layers + layers, labels=scene.labels + labels)
