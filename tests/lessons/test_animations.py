"""GIFs, as Pillow decodes them, and playing in a notebook or a terminal."""

import base64
import io
import re
import sys
from itertools import pairwise

import pytest

from mazecore import World, dumps, explore, generate, load, loads, save, solve, trace
from mazecore._cli import main

MADE = trace((9, 13), border=True, algorithm="kruskal", seed=4)
SEARCH = explore(generate((9, 13), border=True, entrances="corners", seed=4))
LETTERS = {"ffffff": ".", "000000": "#", "ff9500": "@", "a8d4ff": "v", "e5484d": "*"}
LETTERS |= {"18a058": "S", "2563eb": "G", "ffca7f": "s", "b56ce0": "f"}


def decoded(gif, scale=1):
    """Each frame as {square: letter}, and its milliseconds."""
    image = pytest.importorskip("PIL.Image")
    with image.open(io.BytesIO(gif)) as picture:
        for number in range(picture.n_frames):
            picture.seek(number)
            frame, (cols, rows) = picture.convert("RGB"), (n // scale for n in picture.size)
            squares = ((row, col) for row in range(rows) for col in range(cols))
            colours = {at: frame.getpixel((at[1] * scale, at[0] * scale)) for at in squares}
            letters = {at: LETTERS[bytes(colour).hex()] for at, colour in colours.items()}
            yield letters, picture.info.get("duration")


def squares_of(frame, letters):
    return {square for square, letter in frame.items() if letter in letters}


@pytest.fixture
def _pillow():
    pytest.importorskip("PIL")


@pytest.mark.usefixtures("_pillow")
class TestGif:
    def test_a_small_maze_gets_a_frame_for_each_square(self):
        *frames, (result, pause) = decoded(dumps(MADE, "gif", scale=3), 3)
        order = list(map(tuple, MADE.order))
        assert [squares_of(frame, "@") for frame, _ in frames] == [{square} for square in order]
        assert all(squares_of(f, ".") == set(order[:n]) for n, (f, _) in enumerate(frames))
        assert (squares_of(result, "."), set(result.values())) == (set(order), {".", "#"})
        assert (sum(duration for _, duration in frames), pause) == (6000, 2500)

    def test_a_search_ends_on_its_route(self):
        *frames, (result, _) = decoded(dumps(SEARCH, "gif", scale=1))
        order = list(map(tuple, SEARCH.order))
        for number, (frame, _) in enumerate(frames):
            assert squares_of(frame, "vS@") == set(order[: number + 1])
        assert squares_of(result, "S*G") == set(SEARCH.route)
        assert squares_of(result, "v") == set(order) - set(SEARCH.route) != set()

    @pytest.mark.parametrize("method", ["bfs", "astar", "dfs"])
    def test_a_search_shows_its_frontier(self, method):
        search = explore(maze := generate((9, 13), braid=1, seed=4), (4, 6), (0, 0), method=method)
        order = list(map(tuple, search.order))
        for number, (frame, _) in enumerate(list(decoded(dumps(search, "gif", scale=1)))[:-1]):
            seen = set(order[: number + 1]) - {(0, 0)}
            beside = {b for edge in maze.edges() for a, b in (edge, edge[::-1]) if a in seen}
            assert squares_of(frame, "f") == beside - seen - {(0, 0)}
            assert bool(squares_of(frame, "s")) <= (method == "dfs")

    def test_dfs_shows_its_stack(self):
        made = trace((9, 13), border=True, loops=3, seed=4)
        order, stack = list(map(tuple, made.order)), []
        for square, (frame, _) in zip(order, decoded(dumps(made, "gif", scale=1))):
            if square in order[-3:]:  # the loops are opened after the walk
                assert not squares_of(frame, "s")
                continue
            # A passage leads on from the cell beside it that was reached last.
            while stack and abs(stack[-1][0] - square[0]) + abs(stack[-1][1] - square[1]) > 1:
                stack.pop()
            assert squares_of(frame, "s") == set(stack)
            stack.append(square)

    @pytest.mark.parametrize(
        "options", [{}, {"border": True, "entrances": "corners", "pad_to": 14}]
    )
    def test_division_adds_walls(self, options):
        made = trace((9, 13), algorithm="division", seed=4, **options)
        *frames, result = (frame for frame, _ in decoded(dumps(made, "gif", scale=1)))
        walls = [squares_of(frame, "#@") for frame in frames]
        assert not any(1 < row < 7 and 1 < col < 11 for row, col in squares_of(frames[0], "#"))
        assert all(a <= b and len(b - a) <= 1 for a, b in pairwise(walls))
        assert walls[-1] == squares_of(result, "#")
        first_cut = [(b - a).pop() for a, b in pairwise(walls) if a != b][:4]
        assert 1 in {len(set(numbers)) for numbers in zip(*first_cut)}

    def test_a_search_that_fails_shows_both_ends(self):
        *_, (result, _) = decoded(dumps(explore([[0, 0, 1, 0]]), "gif", scale=1))
        assert "".join(result.values()) == "Sv#G"

    @pytest.mark.parametrize(
        ("options", "count"),
        [({}, 200), ({"max_frames": 7}, 7), ({"seconds": 0.1}, 6), ({"max_frames": 1}, 1)],
    )
    def test_the_frames_are_bounded(self, options, count):
        made = trace(23, seed=1)
        frames = list(decoded(dumps(made, "gif", scale=1, **options)))
        assert len(frames) == count
        assert squares_of(frames[-1][0], ".") == set(map(tuple, made.order))

    def test_a_route_and_a_frame_can_be_added(self):
        made = trace(5, seed=1)
        *_, (result, _) = decoded(dumps(made, "gif", scale=1, frame=True, route=True))
        assert squares_of(result, "S*G") == {(row + 1, col + 1) for row, col in solve(made.maze)}

    def test_the_route_of_a_search_is_between_its_own_ends(self):
        for search in (explore(MADE.maze, (3, 3), (7, 1)), explore([[0, 0, 1, 0]], goal=(0, 1))):
            assert dumps(search, "gif", route=True) == dumps(search, "gif")

    def test_it_reads_back_as_its_result(self):
        for value in (MADE, SEARCH, trace(41, border=True, seed=1)):
            assert loads(dumps(value, "gif")) == value.maze
        odd = {"frame": True, "scale": 1, "wall_color": "white", "open_color": "#fffffe"}
        assert loads(dumps(generate(7, seed=1), "gif", **odd)) == generate(7, seed=1)

    def test_a_resized_copy_is_read_as_any_other_picture(self):
        image, copy = pytest.importorskip("PIL.Image"), io.BytesIO()
        with image.open(io.BytesIO(dumps(MADE.maze, "gif", scale=4))) as picture:
            picture.resize((13 * 7, 9 * 7), 0).save(copy, "GIF")
        assert b"mazecore scale=4" in copy.getvalue()
        assert loads(copy.getvalue()) == MADE.maze

    def test_a_notebook_plays_it(self):
        gif = base64.b64decode(re.search('base64,(.*?)"', SEARCH._repr_html_())[1])
        assert gif == dumps(SEARCH, "gif")
        assert "at most 601 squares" in trace(603)._repr_html_()

    def test_the_commands_write_it(self, tmp_path, monkeypatch, capsysbinary):
        monkeypatch.chdir(tmp_path)
        made = "generate 9 13 --border --algorithm kruskal --seed 4 --animate --seconds 2"
        assert main([*made.split(), "-o", "a.gif"]) == main(made.split()) == 0
        expected = dumps(MADE, "gif", seconds=2)
        assert (tmp_path / "a.gif").read_bytes() == capsysbinary.readouterr().out == expected
        assert main("solve a.gif --animate --method dfs -o b.gif".split()) == 0  # noqa: SIM905
        assert (tmp_path / "b.gif").read_bytes() == dumps(
            explore(load("a.gif"), method="dfs"), "gif"
        )


@pytest.mark.parametrize(
    ("value", "name", "options", "words"),
    [
        (MADE, "x.png", {}, "needs gif; for a still picture"),
        (MADE, "x.gif", {"scale": 200}, "at most 2048 pixels per side.*lower scale"),
        (World(10**5 + 1), "x.gif", {}, "at most 2048 pixels per side"),
        (MADE, "x.gif", {"max_frames": 2001}, "at most 2000"),
        (MADE, "x.gif", {"seconds": float("nan")}, "seconds must be above 0"),
        (MADE, "x.gif", {"current_color": "black"}, "must differ"),
        (MADE.maze, "x.gif", {"seconds": 3}, "seconds is for an animation"),
        (MADE.maze, "x.gif", {"visited_color": "red"}, "visited_color is for an animation"),
        (explore([[0, 0, 1, 0]], goal=(0, 3)), "x.gif", {"route": True}, "no route to show"),
    ],
)
def test_bad_input_writes_nothing(value, name, options, words, tmp_path):
    with pytest.raises(ValueError, match=words):
        save(value, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_without_pillow_it_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(ImportError, match="'images' extra"):
        dumps(MADE, "gif")
    assert "images" in MADE._repr_html_()


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("generate 9 --animate -o x.png", "needs gif"),
        ("generate 9 --animate --count 2", "--count"),
        ("generate 9 --animate --grid rings", "grid of squares"),
        ("generate 9 --seconds 2 -o x.gif", "without --animate"),
        ("generate 9 --current-color red -o x.gif", "without --animate"),
        ("solve x.txt --method dfs", "--animate"),
        ("solve x.txt --animate --diagonal", "--diagonal"),
        ("solve x.txt --animate --method best", "invalid choice"),
    ],
)
def test_bad_flags(command, words, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(command.split()) == 2
    assert words in capsys.readouterr().err


@pytest.fixture
def screen(monkeypatch, capsys):
    """Runs a command as if in a terminal of 80 x 24. Gives its status and what it wrote."""

    def run(command):
        for name, value in {
            "COLUMNS": "80",
            "LINES": "24",
            "TERM": "xterm",
            "NO_COLOR": "1",
        }.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        return main(command.split()), *capsys.readouterr()

    return run


def test_a_terminal_plays_it_in_place(screen):
    status, out, _ = screen(
        "generate 9 13 --border --algorithm kruskal --seed 4 --animate --seconds 0.1"
    )
    opening, *frames, result, ending = filter(None, out.split("\x1b8"))
    assert (status, opening) == (0, "\x1b[?25l" + "\n" * 9 + "\x1b[9A\x1b7")
    assert ending == "\n" * 9 + "\x1b[?25h"
    assert [frame.count("@") for frame in frames] == [1] * 5
    assert result == dumps(MADE.maze, "blocks")


def test_a_terminal_that_is_too_small_is_told_so(screen):
    status, out, error = screen("generate 41 --border --animate")
    assert (status, out) == (2, "")
    assert "needs 82 columns and 42 lines, and the terminal has 80 and 24" in error
