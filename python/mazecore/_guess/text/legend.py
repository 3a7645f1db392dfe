"""What each symbol of a grid means: wall, open, an end, an item or a drawn route."""

from collections import Counter
from collections.abc import Callable, Container, Mapping
from typing import NamedTuple

from ..._ask.analysis import Report, check
from ..._ask.routes import solve
from ..._base.arguments import Position, Shape
from ..._base.errors import FormatError, Message, Option
from ..._sources import outline
from ..._sources.input_file import InputFile
from ..._values.maze import Maze, maze_of
from .block import NOT_UTF8, tally

# The first group that appears decides. If it appears twice, those are only spawn points or exits.
_STARTS = "S", "P", "s", "p", "🟢🟩🐭🐁🚶🏃🤖"
_GOALS = "EGF", "egf", "🔴🟥🏁🚩🧀🎯🚪"
# These have other uses, so they count only where the other end is marked too.
_LESSER_STARTS, _LESSER_GOALS = "@A", "XTDB"
_PAIRS = "AB", "ab", "23", "12"

LETTERS = "".join((*_STARTS, *_GOALS))

SURE_WALLS = "#%@*X█"  # these are wall even where they do not make the outer ring
WALLS = SURE_WALLS + "1xW▓▒■◼⬛🧱🟫"
_BLANKS = " .·"
_ALWAYS_OPEN = _BLANKS + "+o"
OPEN = _ALWAYS_OPEN + "0O-_,░□◻⬜"
_ITEMS = "$&!^<>•●○"
_CONVINCING = 24  # open squares; fewer can make a network by chance
_LIKE_DIGITS = "OoIl"
_OUR_TEXT, _OUR_MATRIX = set("#.+SG"), set("01SEGF")


def _group_in(counts: Mapping[str, int], groups: tuple[str, ...] | str) -> list[str]:
    """Each appearance, or at least two of them."""
    found = ([s for s in group for _ in range(min(2, counts.get(s, 0)))] for group in groups)
    return next(filter(None, found), [])


def end_symbols(counts: Mapping[str, int], walls: str = "") -> tuple[str | None, str | None]:
    """`counts` is of the open squares' symbols."""
    starts, goals = _group_in(counts, _STARTS), _group_in(counts, _GOALS)
    if "%" in walls and starts == ["P"] and ("." in counts or "o" in counts):
        # Pacman: G is a ghost, and a lone dot is the goal.
        goals = _group_in(counts, ("EF", "."))
    elif starts or goals:
        starts = starts or _group_in(counts, _LESSER_STARTS)
        goals = goals or _group_in(counts, _LESSER_GOALS)
    else:
        pairs = (pair for pair in _PAIRS if all(counts.get(symbol) == 1 for symbol in pair))
        starts, goals = map(list, next(pairs, ("", "")))
    return starts[0] if len(starts) == 1 else None, goals[0] if len(goals) == 1 else None


def ends_of(
    symbols: tuple[str | None, str | None], place_of: Callable[[str], Position]
) -> tuple[Position | None, Position | None]:
    start, goal = (place_of(symbol) if symbol else None for symbol in symbols)
    return start, goal


class SymbolGrid(NamedTuple):
    """A grid with one character for each square."""

    symbols: str
    shape: Shape
    fault: Callable[[int, int, str], FormatError]
    """An error at a row and a column of the grid."""
    names: Mapping[str, str] = {}
    """How the file spells each symbol that stands for a longer field."""

    def name(self, symbol: str) -> str:
        return self.names.get(symbol, symbol)[:20]

    def fault_at(self, symbol: str, *cause: str | Option) -> FormatError:
        return self.fault(*divmod(self.symbols.index(symbol), self.shape[1]), Message(*cause))

    def ring(self) -> str:
        text, cols = self.symbols, self.shape[1]
        return text[:cols] + text[-cols:] + text[::cols] + text[cols - 1 :: cols]

    def maze(self, counts: Counter[str], walls: Container[str]) -> Maze:
        text = self.symbols
        for symbol, _ in counts.most_common(4):  # translate is slow beyond ASCII
            text = text if symbol.isascii() else text.replace(symbol, chr(symbol in walls))
        values = {0: 0, 1: 1} | {ord(symbol): int(symbol in walls) for symbol in counts}
        return maze_of(memoryview(text.translate(values).encode("ascii")), self.shape)


def _ring_symbol(table: SymbolGrid) -> str | None:
    ring = table.ring()
    symbol, count = tally(ring).most_common(1)[0]
    is_closed = outline.is_closed(len(ring), len(ring) - count) and table.symbols.count(symbol) > 7
    return symbol if min(table.shape) >= 3 and is_closed and symbol not in _BLANKS + "0" else None


def _either(table: SymbolGrid, one: str, other: str) -> FormatError:
    cause = f"ambiguous: either {one!r} or {other!r} could be wall; say which, as in "
    return table.fault(0, 0, Message(cause, Option("wall", one)))


def _wall_of(table: SymbolGrid, counts: Counter[str]) -> str:
    """The symbol that is wall. It is empty if the grid is all open, as only ours can be."""
    ring, by_count = _ring_symbol(table), [symbol for symbol, _ in counts.most_common()]
    usual = next((symbol for symbol in by_count if symbol in WALLS), None)
    if ring and usual and (ring in OPEN or ring in LETTERS):
        # "-" round "@" is a field with obstacles, and "+" round one "X" is a wall and a goal.
        is_mark = counts[usual] <= 2 and " " in counts and usual != "#"
        return ring if is_mark else usual
    if ring and not {"S", "G"} <= counts.keys() <= _OUR_TEXT - {"#"}:
        return ring
    if usual:
        return usual
    if counts.keys() <= _OUR_TEXT or counts.keys() <= _OUR_MATRIX | {"2", "3"}:
        return ""
    main = by_count[:2]
    plain = [symbol for symbol in main if symbol not in OPEN + LETTERS]
    if len(main) == 2 and len(plain) == 1 and counts[plain[0]] > 1 and "0" not in main:
        return plain[0]
    if len(main) < 2 or not set(main).isdisjoint(LETTERS):
        cause = "there is no maze in the file, since no symbol looks like a wall; name it with "
        raise table.fault(0, 0, Message(cause, Option("wall", "")))
    raise _either(table, *sorted(map(table.name, main), key=str.isspace))


def _is_route(table: SymbolGrid, counts: Counter[str], symbol: str, ends: str) -> bool:
    """Whether the symbol's squares make one line between the ends, or between two gaps."""
    is_anchored = len(ends) + table.ring().count(symbol) == 2 and min(table.shape) > 2
    return is_anchored and check(table.maze(counts, counts.keys() - {symbol, *ends})).perfect


def _joins_corridors(
    table: SymbolGrid, counts: Counter[str], symbol: str, as_open: Report, as_wall: Report
) -> bool:
    """Whether the symbol stands in the corridors of a maze, as a second kind of wall would not."""
    if as_open.open < _CONVINCING or as_open.components > 1 or 4 * as_open.loops > as_open.open:
        return False
    is_cut, lost_loops = as_wall.components > 1, as_open.loops - as_wall.loops
    is_scattered = check(table.maze(counts, counts.keys() - {symbol})).components == counts[symbol]
    if not lost_loops:
        return is_cut or (is_scattered and table.ring().count(symbol) <= 1)
    return is_cut and (is_scattered or as_wall.components > lost_loops)


def _is_one_of_several_marks(
    table: SymbolGrid, counts: Counter[str], wall: str, report: Report, is_emoji: bool
) -> bool:
    """Whether odd symbols are marks, such as 200 and 201 for the ends. One alone may be a slip."""
    singles = [s for s, count in counts.items() if count == 1 and s not in LETTERS]
    is_walled = _ring_symbol(table) == wall and report.open >= _CONVINCING
    return is_walled and (is_emoji or (len(singles) == 2 and report.components == 1))


def _is_item(table: SymbolGrid, counts: Counter[str], symbol: str, wall: str) -> bool:
    """A key, a coin or a ghost, and not a typing error or a second kind of wall."""
    is_letter = symbol.isalpha() or (symbol.isdigit() and wall not in "01")
    is_emoji = (
        symbol >= "\U0001f300" or "\u2600" <= symbol <= "\u27bf"
    ) and symbol not in table.names
    if wall == "#" and symbol.isdigit() and sum(map(str.isdigit, counts)) > 2:  # costs
        return True
    if symbol in WALLS or (wall in "01" and symbol in _LIKE_DIGITS):
        return False
    as_open, as_wall = (check(table.maze(counts, walls)) for walls in (wall, wall + symbol))
    if _joins_corridors(table, counts, symbol, as_open, as_wall):
        return True
    if counts[symbol] == 1 and _is_one_of_several_marks(table, counts, wall, as_open, is_emoji):
        return True
    if not (is_letter or is_emoji or symbol in _ITEMS):
        return False
    if wall in "01" and counts.keys().isdisjoint(LETTERS):
        return False
    if counts[symbol] > 1:
        is_in_lines = 3 * symbol in table.symbols and symbol != "C"  # C is for collectable
        return symbol not in table.ring() and not is_in_lines
    has_company = any(other not in OPEN + wall + symbol for other in counts)
    return has_company and (as_open.perfect or not as_wall.perfect)


def _require_meanings(table: SymbolGrid, counts: Counter[str], wall: str, ends: str) -> None:
    others = [symbol for symbol, _ in counts.most_common() if symbol != wall]
    has_digits = wall in "01" and ("0" in counts or not others or others[0] not in OPEN)
    known = ends + LETTERS + ("0" if has_digits else _ALWAYS_OPEN)
    # The commonest of the rest is the floor, unless it too looks like wall.
    floor = next((symbol for symbol in others if symbol not in ends + LETTERS), "")
    is_floor_alone = len([symbol for symbol in others if symbol not in ends]) == 1
    if floor in OPEN or (wall == _ring_symbol(table) and (is_floor_alone or floor not in WALLS)):
        known += floor if counts[floor] > 1 or floor in OPEN else ""
    for number, symbol in enumerate(symbol for symbol in others if symbol not in known):
        is_plausible = number < 64 and _is_item(table, counts, symbol, wall)
        if is_plausible or (not has_digits and _is_route(table, counts, symbol, ends)):
            continue
        name, wall_name = table.name(symbol), table.name(wall or "1")
        if has_digits:
            cause = f"the value {name!r} is neither 0 nor 1"
            advice = "; if all but 1 is open, give ", Option("wall", 1)
            raise table.fault_at(symbol, cause, *advice * name.lstrip("-").isdigit())
        both = f"{wall_name},{name}" if table.names else wall_name + name
        advice = "; give ", Option("wall", wall_name)
        raise table.fault_at(
            symbol,
            f"ambiguous: both {wall_name!r} and {name!r} could be wall"
            if symbol in WALLS
            else f"unknown character {name!r}",
            *advice,
            " if it is open, or ",
            Option("wall", both),
            " if it is wall",
        )


def _given_walls(table: SymbolGrid, counts: Counter[str], given: str) -> str:
    fields = {table.name(symbol): symbol for symbol in counts}
    names = given.split(",") if table.names and given != "," else [given]
    is_whole = all(name in fields for name in names)
    walls = "".join(map(fields.__getitem__, names)) if is_whole else given
    if counts.keys().isdisjoint(walls) and not (given in ("0", "1") and counts.keys() & {"0", "1"}):
        raise table.fault(
            0, 0, f"there is no maze in the file: no character is {' or '.join(given)}"
        )
    return walls


def _turned_right(table: SymbolGrid, counts: Counter[str], maze: Maze, wall: str) -> Maze:
    """Some people use 0 or white for wall. Their maze shows it."""
    floor = next((symbol for symbol, _ in counts.most_common() if symbol != wall), "")
    if wall in SURE_WALLS or floor in _BLANKS:
        return maze
    turned = table.maze(counts, floor)
    if any(end and turned[end] for end in (maze.start, maze.goal)):
        return maze
    outline.with_ends(turned, maze.start, maze.goal)
    if not outline.has_ring(maze) and outline.fills_its_wall(turned):
        return turned
    is_in_doubt = maze.start and maze.goal and not outline.has_ring(maze) and solve(turned)
    if is_in_doubt and (outline.has_ring(turned) or not solve(maze)):
        raise _either(table, table.name(floor), table.name(wall))
    return maze


def maze_in(table: SymbolGrid, file: InputFile, walls: str | None = None) -> Maze:
    """Gives each symbol its meaning. A format that fixes which are wall passes `walls`."""
    file.require_squares(*table.shape)
    counts = tally(table.symbols)
    for control in (symbol for symbol in counts if symbol < " "):
        advice = "a tab has no certain width; use spaces" if control == "\t" else "remove it"
        raise table.fault_at(control, f"unknown character {control!r}; {advice}")
    if "\ufffd" in counts:  # it stands for every unknown byte, so it could be wall and open at once
        raise table.fault_at("\ufffd", NOT_UTF8)
    is_guessed = walls is None and file.wall is None
    if walls is None:
        walls = _given_walls(table, counts, file.wall) if file.wall else _wall_of(table, counts)
    most = max(9, len(table.symbols) // 4)  # a letter that is commoner is the floor
    marked = {s: n for s, n in counts.items() if s not in walls and (s in ".o" or n <= most)}
    symbols = end_symbols(marked, walls)
    if is_guessed:
        _require_meanings(table, counts, walls, "".join(filter(None, symbols)))
    ends = ends_of(symbols, lambda mark: divmod(table.symbols.index(mark), table.shape[1]))
    maze = outline.with_ends(table.maze(counts, walls), *ends)
    if is_guessed and counts.keys() <= _OUR_MATRIX:
        return file.of_bits(maze)
    return _turned_right(table, counts, maze, walls) if is_guessed and walls else maze
