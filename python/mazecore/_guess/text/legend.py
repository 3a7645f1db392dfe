"""What each symbol of a grid means: wall, open, an end, an item or a drawn route."""

from collections import Counter
from collections.abc import Callable, Container, Mapping
from typing import NamedTuple

from ..._ask.analysis import Report, check
from ..._ask.of_grid import gaps_in
from ..._ask.routes import solve
from ..._base.arguments import Position, Shape
from ..._base.errors import Advice, FormatError, Message, Option
from ..._sources import outline
from ..._sources.input_file import InputFile
from ..._values.maze import Maze, maze_of
from .. import rules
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
_MOST_ODD_SYMBOLS = 64  # each costs a pass over the grid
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


def given_ends(
    counts: Mapping[str, int], ends: tuple[object, object], names: Mapping[str, str]
) -> tuple[str, str]:
    """The symbols that the caller names, each of which must mark one square."""
    by_name = {name: symbol for symbol, name in names.items()}
    start, goal = (by_name.get(str(name), str(name)) for name in ends)
    for name, symbol in zip(ends, (start, goal)):
        if (count := counts.get(symbol, 0)) != 1:
            cause = f" names {name!r}, which is in {count} squares of the maze and not in one"
            raise FormatError(Message(Option("ends"), cause))
    return start, goal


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

    def refusal(self, symbol: str, cause: str, *choices: tuple[Option, str]) -> FormatError:
        """Nearly any text gives some grid with `wall`, so only what is like one gets advice."""
        if _is_like_a_grid(self):
            return self.fault_at(symbol, cause, Advice(*choices))
        kinds = len(tally(self.symbols))
        verdict = f"; with {kinds} different symbols, this is not a grid of walls and open squares"
        return self.fault_at(symbol, cause, verdict)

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
    is_closed = outline.is_closed(len(ring), len(ring) - count)
    is_large = min(table.shape) > 2 and table.symbols.count(symbol) >= rules.ring_symbol.squares
    # Zeros round ones are an open field, and zeros round spaces are a wall.
    is_floor = symbol in _BLANKS or (
        symbol == "0" and ("1" in table.symbols or " " not in table.symbols)
    )
    return symbol if is_large and is_closed and not is_floor else None


def _is_like_a_grid(table: SymbolGrid) -> bool:
    counts = tally(table.symbols)
    main = sum(count for _, count in counts.most_common(2))
    share = main / (len(table.symbols) - sum(counts[s] == 1 for s in LETTERS) or 1)
    return share >= rules.is_like_a_grid.share or _ring_symbol(table) is not None


def _either(table: SymbolGrid, one: str, other: str) -> FormatError:
    cause = f"ambiguous: either {one!r} or {other!r} could be wall"
    return table.refusal(table.symbols[0], cause, *((Option("wall", s), "") for s in (one, other)))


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
    if set(main) == {"0", " "} and "1" not in counts:
        return "0"
    if len(main) < 2 or not set(main).isdisjoint(LETTERS):
        cause = "there is no maze in the file, since no symbol looks like a wall"
        choices = ((Option("wall", table.name(s)), " if it is one") for s in plain if main[1:])
        raise table.refusal(table.symbols[0], cause, *choices)
    raise _either(table, *sorted(map(table.name, main), key=str.isspace))


class _Odd(NamedTuple):
    """A symbol with no usual meaning, and the grid as it is if that is open and if it is wall."""

    symbol: str
    wall: str
    table: SymbolGrid
    counts: Counter[str]
    ends: str
    as_open: Report
    as_wall: Report

    def alone(self, *company: str) -> Report:
        """The grid in which only this symbol and those others are open."""
        walls = self.counts.keys() - {self.symbol, *company}
        return check(self.table.maze(self.counts, walls))

    @property
    def is_emoji(self) -> bool:
        is_picture = self.symbol >= "\U0001f300" or "\u2600" <= self.symbol <= "\u27bf"
        return is_picture and self.symbol not in self.table.names


def _is_route(odd: _Odd) -> bool:
    is_anchored = len(odd.ends) + odd.table.ring().count(odd.symbol) == 2
    return is_anchored and min(odd.table.shape) > 2 and odd.alone(*odd.ends).perfect


def _is_cost(odd: _Odd) -> bool:
    digits = sum(map(str.isdigit, odd.counts))
    return odd.wall == "#" and odd.symbol.isdigit() and digits >= rules.is_cost.digits


def _may_be_wall(odd: _Odd) -> bool:
    return odd.symbol in WALLS or (odd.wall in "01" and odd.symbol in _LIKE_DIGITS)


def _joins_corridors(odd: _Odd) -> bool:
    rule, as_open, as_wall = rules.joins_corridors, odd.as_open, odd.as_wall
    is_maze = as_open.components == 1 and as_open.loops <= rule.loops * as_open.open
    if as_open.open < rule.open_squares or not is_maze:
        return False
    is_cut, lost_loops = as_wall.components > 1, as_open.loops - as_wall.loops
    is_scattered = odd.alone().components == odd.counts[odd.symbol]
    if not lost_loops:
        return is_cut or (is_scattered and odd.table.ring().count(odd.symbol) <= 1)
    return is_cut and (is_scattered or as_wall.components > lost_loops)


def _singles_in(counts: Counter[str], walls: str) -> list[str]:
    """The odd symbols that mark one square each."""
    return [s for s, count in counts.items() if count == 1 and s not in LETTERS + OPEN + walls]


def _is_one_of_two_marks(odd: _Odd) -> bool:
    is_large = odd.as_open.open >= rules.is_one_of_two_marks.open_squares
    is_walled = odd.counts[odd.symbol] == 1 and is_large and _ring_symbol(odd.table) == odd.wall
    is_pair = len(_singles_in(odd.counts, odd.wall)) == 2 and odd.as_open.components == 1
    return is_walled and (odd.is_emoji or is_pair)


def _is_a_barrier(odd: _Odd) -> bool:
    if odd.wall in "01" or odd.symbol * int(rules.is_a_barrier.length) not in odd.table.symbols:
        return False
    if len(odd.ends) < 2:
        return True
    start, goal = (divmod(odd.table.symbols.index(end), odd.table.shape[1]) for end in odd.ends)
    mazes = (odd.table.maze(odd.counts, walls) for walls in (odd.wall, odd.wall + odd.symbol))
    through, around = (solve(maze, start, goal) for maze in mazes)
    return bool(through and around and through.steps < around.steps)


def _is_a_thing(odd: _Odd) -> bool:
    symbol, wall, counts = odd.symbol, odd.wall, odd.counts
    is_letter = symbol.isalpha() or (symbol.isdigit() and wall not in "01")
    if not (is_letter or odd.is_emoji or symbol in _ITEMS):
        return False
    if wall in "01" and counts.keys().isdisjoint(LETTERS + odd.ends):
        return False
    if counts[symbol] > 1:
        return symbol not in odd.table.ring() and not _is_a_barrier(odd)
    has_company = any(other not in OPEN + wall + symbol for other in counts)
    return has_company and (odd.as_open.perfect or not odd.as_wall.perfect)


def _is_open(odd: _Odd, has_digits: bool) -> bool:
    """Whether it is a key, a coin or a route, and not a typing error or a second kind of wall."""
    if _is_cost(odd) or (not has_digits and _is_route(odd)):
        return True
    tests = _joins_corridors, _is_one_of_two_marks, _is_a_thing
    return not _may_be_wall(odd) and any(test(odd) for test in tests)


def _require_meanings(table: SymbolGrid, counts: Counter[str], wall: str, ends: str) -> None:
    others = [symbol for symbol, _ in counts.most_common() if symbol != wall]
    has_digits = wall in "01" and ("0" in others or not others or others[0] not in OPEN)
    known = ends + LETTERS + ("0" if has_digits else _ALWAYS_OPEN)
    # The commonest of the rest is the floor, unless it too looks like wall.
    floor = next((symbol for symbol in others if symbol not in ends + LETTERS), "")
    is_floor_alone = len([symbol for symbol in others if symbol not in ends]) == 1
    if floor in OPEN or (wall == _ring_symbol(table) and (is_floor_alone or floor not in WALLS)):
        known += floor if counts[floor] > 1 or floor in OPEN else ""
    for number, symbol in enumerate(symbol for symbol in others if symbol not in known):
        reports = (check(table.maze(counts, walls)) for walls in (wall, wall + symbol))
        odd = _Odd(symbol, wall, table, counts, ends, *reports)
        if number >= _MOST_ODD_SYMBOLS or not _is_open(odd, has_digits):
            raise _unknown(odd, has_digits)


def _unknown(odd: _Odd, has_digits: bool) -> FormatError:
    table, symbol = odd.table, odd.symbol
    name, wall = table.name(symbol), table.name(odd.wall or "1")
    singles = tuple(
        map(table.name, sorted(_singles_in(odd.counts, odd.wall), key=table.symbols.index))
    )
    as_ends = [(Option("ends", singles), " if those are the ends")] * (len(singles) == 2)
    if has_digits:
        as_open = [(Option("wall", 1), " if all but 1 is open")] * (
            name.isascii() and name.lstrip("-").isdigit()
        )
        return table.refusal(symbol, f"the value {name!r} is neither 0 nor 1", *as_open, *as_ends)
    both = f"{wall},{name}" if table.names else wall + name
    return table.refusal(
        symbol,
        f"ambiguous: both {wall!r} and {name!r} could be wall"
        if symbol in WALLS
        else f"unknown character {name!r}",
        (Option("wall", wall), " if it is open"),
        (Option("wall", both), " if it is wall"),
        *as_ends,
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
    is_walled = outline.has_ring(turned) and (
        min(maze.shape) > 4 or 0 not in outline.ring_of(turned)
    )
    if is_in_doubt and (is_walled or not solve(maze)):
        raise _either(table, table.name(floor), table.name(wall))
    return maze


def _is_floor(table: SymbolGrid, symbol: str, count: int) -> bool:
    most = max(rules.is_floor.squares, rules.is_floor.share * len(table.symbols))
    return count > most and symbol not in ".o"


def maze_in(table: SymbolGrid, file: InputFile, walls: str | None = None) -> Maze:
    """Gives each symbol its meaning. A format that fixes which are wall passes `walls`."""
    file.require_squares(*table.shape)
    counts = tally(table.symbols)
    for control in (symbol for symbol in counts if symbol < " "):
        advice = "a tab has no certain width; use spaces" if control == "\t" else "remove it"
        raise table.fault_at(control, f"unknown character {control!r}; {advice}")
    if "\ufffd" in counts:  # it stands for every unknown byte, so it could be wall and open at once
        raise table.fault_at("\ufffd", NOT_UTF8)
    is_guessed, named = walls is None and file.wall is None, file.ends_wanted()
    given = given_ends(counts, named, table.names) if named else ()
    plain = Counter({symbol: n for symbol, n in counts.items() if symbol not in given})
    if walls is None:
        walls = _given_walls(table, plain, file.wall) if file.wall else _wall_of(table, plain)
    if not set(walls).isdisjoint(given):
        raise FormatError(Message(Option("ends"), " names a symbol that is wall"))
    marked = {s: n for s, n in counts.items() if s not in walls and not _is_floor(table, s, n)}
    symbols = given or end_symbols(marked, walls)
    if is_guessed:
        _require_meanings(table, counts, walls, "".join(filter(None, symbols)))
    ends = ends_of(symbols, lambda mark: divmod(table.symbols.index(mark), table.shape[1]))
    maze = outline.with_ends(table.maze(counts, walls), *ends)
    singles = list(map(table.name, _singles_in(counts, walls)))
    if len(singles) == 2 and not any(ends) and len(gaps_in(maze._squares)) != 2:
        outline.with_doubt(maze, "the file has the marks {!r} and {!r}".format(*singles))
    if is_guessed and counts.keys() <= _OUR_MATRIX:
        return file.of_bits(maze)
    return _turned_right(table, counts, maze, walls) if is_guessed and walls else maze
