"""Finds the block of rows in a text, and accounts for every line outside it.

A line is left out only if it cannot be a row: it is blank, a remark, a rule, or a few numbers that
agree with the maze. Any other line joins the block, where it must read as a row.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import NamedTuple

from ..._base.errors import FormatError, Message
from ..._sources.input_file import SEVERAL
from ..._sources.outline import has_ring
from ..._values.maze import Maze

SAMPLE = 4096
"""So many characters of a line are enough to tell what it is."""

_WORD = re.compile(r"[^\W\d_]{2,}")
_NOT_WORDS = re.compile("(?i:true|false|nan|none|null)|[XSEGFPo]+")
_BETWEEN_RULES = re.compile(r"([#*=-])\1* (?=.*\w{3})(.*) \1+")  # "=== Level 1 ==="
_RULE = re.compile(r"""([-=~_`'"])\1*|[][(){},;\s]+""")
# "5 7", "(1, 1)", and a size with the symbols after it, as in "10x10* o12".
_NUMBERS = re.compile(
    r"[(\[]?[0-9]{1,9}(?:[][\s,;x\xd7()]+[0-9]{1,9}){0,5}[])\s,;]*|[0-9]{1,9}x[0-9]{1,9}\D.{0,5}"
)
_LABEL_AFTER = re.compile(r"\s+[-<#/(\u2190 ]*[^\W\d_]{3}.*")  # "#S### <- start"
_LABEL_BEFORE = re.compile(r"\s*[^\W\d_]{3}[\w ]*[:=] *")  # "Maze: 10111"
NOT_UTF8 = "this is not UTF-8; save the file in that encoding"


class Line(NamedTuple):
    text: str
    number: int
    indent: int = 0

    def fault(self, offset: int, cause: str) -> FormatError:
        return FormatError(cause, self.number, self.indent + offset + 1)

    def cut(self, start: int, stop: int | None = None) -> "Line":
        return Line(self.text[start:stop], self.number, self.indent + start)


class Reading(NamedTuple):
    """One way's claim to a text."""

    explained: int
    """The characters that it has a meaning for, spaces aside."""
    finish: Callable[[], Maze]


def ink_in(lines: Iterable[Line]) -> int:
    return sum(len(line.text) - line.text.count(" ") for line in lines)


def _letters_in_words(text: str) -> int:
    """A run such as "xxSxx" repeats itself too much to be a word."""
    words = (word for word in _WORD.findall(text) if 2 * len(set(word)) > min(len(word), 11))
    return sum(len(word) for word in words if not _NOT_WORDS.fullmatch(word))


def is_prose(text: str, symbols: str = "01#%@*X█+|-") -> bool:
    """Whether a line's words outweigh the symbols that could make it a row."""
    text = text.strip()[:SAMPLE]
    if not (letters := _letters_in_words(text)):
        return False
    title = found[2] if len(text) < 256 and (found := _BETWEEN_RULES.fullmatch(text)) else text
    return 2 * letters > sum(map(title.count, symbols)) + 1


def typical_lines(lines: list[Line]) -> list[str]:
    """Samples of the commonest length of line, leaving out prose and rules if there is more."""
    step = len(lines) // 512 | 1
    texts = [text for line in lines[::step] if (text := line.text.rstrip())]
    texts = [text for text in texts if not is_prose(text)]
    for is_doubtful in (_RULE.fullmatch, lambda text: re.search("[2-9]", text) and _is_note(text)):
        texts = [text for text in texts if not is_doubtful(text.strip()[:SAMPLE])] or texts
    counts = Counter(map(len, texts))
    usual = max(counts, key=lambda length: counts[length] * length, default=0)
    return sorted(texts, key=lambda text: len(text) != usual)[: max(64, counts[usual])][:128]


def _is_note(text: str) -> bool:
    return len(text) < 80 and _NUMBERS.fullmatch(text) is not None


def _length(text: str) -> int:
    return len(text.strip())


class Pattern(NamedTuple):
    """What the rows of a block are like."""

    symbols: str
    width: int
    measure: Callable[[str], int] = _length
    separators: str = ""

    def could_be_row(self, line: str) -> bool:
        text = line.strip()
        sample = re.sub(f"[\\s{self.separators}]", "", text[:SAMPLE])
        own, is_as_wide = sum(map(sample.count, self.symbols)), self.measure(line) == self.width
        if not text or self.is_note(line):
            return False
        if not own and _RULE.fullmatch(text[:SAMPLE]):
            return is_as_wide and len(self.symbols) < 2 and bool(sample)
        blanked = _WORD.sub(self._blanked, text[:SAMPLE])
        if is_prose(blanked, self.symbols + "#" * any(map(str.isalpha, self.symbols))):
            is_damaged = own > 0 and is_as_wide and " " not in text
            return is_damaged or self._holds_a_row(text)
        is_marks = re.fullmatch("[SEGFP.+o·]+", sample) is not None
        return is_as_wide or is_marks or 2 * own >= len(sample) or self._holds_a_row(text)

    def _blanked(self, word: re.Match[str]) -> str:
        """A run of the grid's own letters is no word."""
        others = sum(letter not in self.symbols for letter in word[0])
        return "#" * len(word[0]) if 5 * others <= len(word[0]) else word[0]

    def _holds_a_row(self, text: str) -> bool:
        """Whether the text has a row within it, as a row with a label beside it does."""
        stretches = re.findall(f"[{re.escape(self.symbols + self.separators)}SEGF \t]+", text)
        longest = max(stretches, key=len, default="").strip(" " + self.separators)
        # A row may also have symbols that are too rare to be in the pattern.
        head = text[: self.width]
        is_own = any(map(head.__contains__, self.symbols.replace(" ", ""))) and not is_prose(head)
        if is_own and _LABEL_AFTER.fullmatch(text, self.width) and self.measure(head) == self.width:
            return True
        return self.measure(longest) >= max(3, self.width - 2)

    def is_note(self, line: str) -> bool:
        """A size or a position, unless it is just like a row."""
        if not _is_note(text := line.strip()):
            return False
        digits = re.sub(r"\D", "", text)
        own = sum(map(digits.count, self.symbols))
        return self.measure(line) != self.width or not own or "x" in text


class Block(NamedTuple):
    rows: list[Line]
    above: list[Line]
    below: list[Line]
    pattern: Pattern

    def confirmed(self, maze: Maze) -> Maze:
        """Refuses a maze that the numbers round it contradict."""
        above, below = (
            [line for line in lines if self.pattern.is_note(line.text)]
            for lines in (self.above, self.below)
        )
        if not above + below or _states_size(above, maze):
            return maze
        for line in above + below:
            numbers, digits = _numbers_in(line), set(re.sub(r"\D", "", line.text))
            is_short = self.pattern.measure(line.text) < self.pattern.width - 1
            if is_short and has_ring(maze) and (len(numbers) != 2 or _is_position(numbers, maze)):
                continue
            if digits <= set(self.pattern.symbols):
                raise _ragged(line, len(line.text.rstrip()), self.pattern)
            has_digits = any(map(str.isdigit, self.pattern.symbols))
            if line in above[:1] and (len(numbers) == 2 or has_digits):
                size = "{} x {}".format(*maze.shape)
                raise line.fault(0, f"truncated, or this is neither a row nor the size, {size}")
            if has_digits and len(numbers) > 2:
                raise _ragged(line, len(line.text.rstrip()), self.pattern)
        return maze


def _ragged(line: Line, offset: int, pattern: Pattern) -> FormatError:
    sizes = f"this row has {pattern.measure(line.text)} squares, and others have {pattern.width}"
    return line.fault(offset, f"ragged or truncated: {sizes}")


def _numbers_in(line: Line) -> list[int]:
    size = re.match(r"\s*[0-9]+x[0-9]+", line.text)
    return list(map(int, re.findall("[0-9]+", size[0] if size else line.text)))


def _states_size(notes: list[Line], maze: Maze) -> bool:
    """Whether the notes give the maze's size: in either order, and in squares or in cells."""
    numbers = [_numbers_in(line) for line in notes]
    singles = [each[0] for each in numbers if len(each) == 1]
    sizes = [each[:2] for each in numbers] + [[side, side] for side in singles] + [singles[-2:]]
    return any(
        max(size, default=0) > 1
        and sorted(maze.shape) in (sorted(size), sorted(2 * side + 1 for side in size))
        for size in sizes
    )


def _is_position(numbers: list[int], maze: Maze) -> bool:
    return min(numbers) < min(maze.shape) and max(numbers) < max(maze.shape)


def _first_row(lines: list[Line], pattern: Pattern) -> int:
    for at, line in enumerate(lines):
        if pattern.could_be_row(line.text):
            after = lines[at + 1].text if at + 1 < len(lines) else ""
            is_banner = len(set(line.text.strip())) == 1 and is_prose(after)
            is_banner &= pattern.measure(line.text) != pattern.width
            if not is_banner or pattern.could_be_row(after):
                return at
    return len(lines)


def find_block(lines: list[Line], pattern: Pattern) -> Block | None:
    first = _first_row(lines, pattern)
    end = len(lines) - _first_row(lines[::-1], pattern)
    return Block(lines[first:end], lines[:first], lines[end:], pattern) if first < end else None


def without_labels(lines: list[Line], length: int) -> list[Line]:
    """Takes words off either end of a row, where that leaves just the usual length."""

    def bare(line: Line) -> Line:
        if len(line.text) <= length + 3:
            return line
        if _LABEL_AFTER.fullmatch(line.text, length):
            return line.cut(0, length)
        label = _LABEL_BEFORE.match(line.text[:80])
        is_exact = label and len(line.text.rstrip()) - label.end() == length
        return line.cut(label.end()) if label and is_exact else line

    return list(map(bare, lines))


def single_spaced(lines: list[Line]) -> list[Line]:
    if len(lines) > 3 and not any(line.text.strip() for line in lines[1::2]):
        return lines[::2]
    return lines


def split_by_blank(line: Line) -> FormatError:
    return line.fault(0, Message("a blank line splits the maze", SEVERAL))


def without_indent(lines: list[Line]) -> list[Line]:
    blanks = {line.text[: -len(line.text.lstrip())] for line in lines if line.text.strip()}
    indent = len(list(takewhile(lambda column: len(set(column)) == 1, zip(*blanks))))
    return [line.cut(indent) for line in lines] if indent else lines


def trimmed(lines: list[Line]) -> list[Line]:
    return [line._replace(text=line.text.rstrip()) for line in lines]


def require_equal_lengths(lines: list[Line], lengths: list[int], ends: bool = False) -> None:
    """Refuses ragged rows. With `ends`, lengths count fields, so the fault is at its line's end."""
    usual = Counter(lengths).most_common(1)[0][0]
    for line, length in zip(lines, lengths):
        if length != usual and "\ufffd" in line.text:
            raise line.fault(line.text.index("\ufffd"), NOT_UTF8)
        if length != usual:
            has_words = _letters_in_words(line.text[:SAMPLE] + " " + line.text[-SAMPLE:]) > 2
            raise line.fault(
                len(line.text.rstrip()) if ends else min(length, usual),
                f"ragged or truncated: this row has {length} squares, and others have {usual}"
                + "; put any words above or below the maze" * has_words,
            )


def require_known(lines: list[Line], known: str, advice: str) -> None:
    unknown = re.compile(f"[^{re.escape(known)}]")
    for line in lines:
        if found := unknown.search(line.text):
            cause = Message(f"unknown character {found.group()!r}; ", advice)
            raise line.fault(found.start(), cause)


_TALLIED_AT_ONCE = 1 << 18  # so that Ctrl-C gets its turn


def tally(text: str) -> Counter[str]:
    """Counts each symbol. Counter(text) takes thirty times as long if there are only a few."""
    counts: Counter[str] = Counter()
    for symbol, _ in Counter(text[:: len(text) // 255 | 1]).most_common(4):
        counts[symbol] = text.count(symbol)
    if counts.total() < len(text):
        counted = re.compile(f"[{re.escape(''.join(counts))}]+")
        for at in range(0, len(text), _TALLIED_AT_ONCE):
            counts.update(counted.sub("", text[at : at + _TALLIED_AT_ONCE]))
    return counts
