"""verify_batch, and the forms of answer that it shares with verify."""

import pickle
import random

import pytest

import mazecore
from mazecore import generate_batch, scatter_batch, verify, verify_batch
from reference import ends

numpy = pytest.importorskip("numpy")

WAYS = (-1, 0), (0, 1), (1, 0), (0, -1)
WORDS = "up", "right", "down", "left"
BATCHES = {
    "perfect": lambda: generate_batch(60, 9, seed=1, fields=["moves"]),
    "obstacles": lambda: scatter_batch(60, (8, 11), density=0.25, seed=1, fields=["moves"]),
    "wide": lambda: generate_batch(60, (5, 71), braid=0.5, seed=1, fields=["moves"], packed=True),
}
SPELLINGS = {
    "letters": lambda ways: "".join("URDL?"[way] for way in ways),
    "arrows": lambda ways: " -> ".join((*WORDS, "\N{SNOWMAN}")[way] for way in ways),
    "tokens": lambda ways: "".join(f"<|{(*WORDS, 'x')[way].upper()}|>" for way in ways),
}


def spoiled(batch, rng):
    """The right moves, which are mostly cut, lengthened or changed. A 4 is no move."""
    for row in batch.moves:
        ways = [way for way in row if way < 4]
        at, kind = rng.randrange(len(ways)), rng.randrange(4)
        detour = [ways[at], ways[at] ^ 2]
        yield [
            ways,
            ways[:at],
            ways[:at] + detour + ways[at:],
            [*ways[:at], rng.randrange(5), *ways[at:]],
        ][kind]


def judged(maze, ways):
    squares, here, fault = set(ends.open_squares(maze.tolist())), maze.start, -1
    for number, way in enumerate(ways):
        if way > 3 or (there := (here[0] + WAYS[way][0], here[1] + WAYS[way][1])) not in squares:
            fault = number
            break
        here = there
    steps, reached = ends.steps_from(maze.goal, squares), fault < 0 and here == maze.goal
    shortest = reached and len(ways) == steps[maze.start]
    return fault < 0, reached, shortest, len(ways), fault, list(here), steps[here]


def rows_of(found):
    names = "valid", "reached", "shortest", "steps", "fault", "ends", "remaining"
    return list(zip(*(getattr(found, name).tolist() for name in names)))


@pytest.mark.parametrize("form", [*SPELLINGS, "u1", "i2", ">i4", "i4", "i8", "lists"])
@pytest.mark.parametrize("name", BATCHES)
def test_each_field_is_that_of_a_plain_walk(name, form):
    batch = BATCHES[name]()
    moves = list(spoiled(batch, random.Random(1)))
    if form in SPELLINGS:
        answers = list(map(SPELLINGS[form], moves))
    else:
        answers = [ways + [4] * (400 - len(ways)) for ways in moves]
        answers = answers if form == "lists" else numpy.array(answers, form)
    found = verify_batch(batch, answers)
    assert rows_of(found) == list(map(judged, batch, moves))
    assert list(found) == list(map(verify, batch, answers))
    assert len(set(map(tuple, (row[:3] for row in rows_of(found))))) == 4


def test_a_batch_without_steps_is_searched(tmp_path):
    batch = BATCHES["obstacles"]()
    answers = list(map(SPELLINGS["letters"], spoiled(batch, random.Random(2))))
    numpy.savez(tmp_path / "a.npz", grids=batch.grids, starts=batch.starts, goals=batch.goals)
    bare = mazecore.load_batch(tmp_path / "a.npz")
    assert rows_of(verify_batch(bare, answers)) == rows_of(verify_batch(batch, answers))


def test_any_shortest_route_is_a_right_mask():
    batch = scatter_batch(200, 12, density=0.2, seed=1, solved=True)
    others = mazecore.solve_batch(batch, batch.starts, batch.goals, ties="WSEN").routes
    assert others != batch.routes
    for masks in (
        others,
        numpy.asarray(others, bool),
        numpy.asarray(others, "f4"),
        others.tolist(),
    ):
        assert all(verify_batch(batch, masks).shortest)
        assert verify(batch[3], masks[3]).shortest


def test_a_mask_is_a_route_only_if_it_is_one_path():
    batch = mazecore.solve_batch([[[0, 0, 0], [0, 0, 0], [1, 0, 0]]] * 512, (0, 0), (2, 2))
    masks = (numpy.arange(512)[:, None] >> numpy.arange(9) & 1).reshape(512, 3, 3)
    for mask, verdict in zip(masks, verify_batch(batch, masks)):
        marked = set(map(tuple, numpy.argwhere(mask).tolist()))
        degrees = {(r, c): sum((r + y, c + x) in marked for y, x in WAYS) for r, c in marked}
        is_path = degrees.pop((0, 0), 0) == degrees.pop((2, 2), 0) == 1
        is_path = is_path and set(degrees.values()) == {2} and (2, 0) not in marked
        assert verdict.reached == (is_path and ends.steps_from((0, 0), marked).keys() == marked)
        assert verdict == verify(batch[0], mask)


def test_only_bools_are_a_mask_where_positions_have_that_shape():
    assert verify([[0, 0], [1, 0]], [[True, True], [False, True]]).shortest
    assert verify([[0, 0], [1, 0]], [[0, 1], [1, 1]]).shortest


@pytest.mark.parametrize("options", [{}, {"border": True, "entrances": "farthest", "pad_to": 12}])
def test_cells_are_counted_in_moves_and_in_positions(options):
    batch, first = generate_batch(30, 9, seed=1, solved=True, **options), len(options) // 3
    routes = list(map(mazecore.solve, batch))
    squares = [[at for at in route if at[0] % 2 == at[1] % 2 == first] for route in routes]
    cells = [[(row // 2, col // 2) for row, col in route] for route in squares]
    texts = [route.moves(unit="cells") for route in routes]
    for answers in (texts, squares, cells, [route[1:] for route in cells]):
        assert all(verify(*pair, unit="cells").shortest for pair in zip(batch, answers))
        assert all(verify_batch(batch, list(map(str, answers)), unit="cells").shortest)
    assert verify_batch(batch, [""] * 30, unit="cells").remaining == list(map(len, texts))


@pytest.mark.parametrize(
    "words",
    [WORDS, ["oben", "rechts", "süd", "links"], ["<a>", "<b>", "<c>", "<d>"], "↑→↓←", "^>v<"],
)
def test_a_route_is_spelled_and_read_in_any_words(words):
    batch = generate_batch(20, 9, seed=1, fields=["moves"])
    texts = [mazecore.solve(maze).moves(words) for maze in batch]
    between = "" if isinstance(words, str) else " "
    assert texts[0] == between.join(words[way] for way in batch.moves[0] if way < 4)
    assert all(verify_batch(batch, [text.upper() for text in texts], letters=words).shortest)


def test_a_hostile_answer_spoils_only_its_own_verdict():
    hostile = [
        "\0",
        "\ud800",
        "(" * 10**6 + "x",
        "(" + " " * 10**6 + "x",
        f"({'9' * 10**6}, 1)",
        "U" * 10**6,
    ]
    batch = generate_batch(len(hostile) + 1, 9, seed=1, solved=True)
    found = verify_batch(batch, [*hostile, mazecore.solve(batch[-1]).moves()])
    assert found.valid == found.reached == [False] * len(hostile) + [True]


def test_verdicts_select_mazes_and_travel():
    batch = generate_batch(3, 9, seed=1, solved=True)
    found = verify_batch(batch, numpy.array(["", mazecore.solve(batch[1]).moves(), "x"]))
    assert batch.take(found.reached).indices == [1]
    assert numpy.asarray(found.valid).dtype == bool
    assert rows_of(pickle.loads(pickle.dumps(found))) == rows_of(found)
    assert len(verify_batch(batch.take([]), [])) == 0


@pytest.mark.parametrize(
    ("answers", "options", "error", "cause"),
    [
        (["U"], {}, ValueError, "1 answers for 2 mazes"),
        ("UR", {}, TypeError, "list of texts"),
        (["U", None], {}, TypeError, r"answers\[1\] is None"),
        ([1, 2], {}, ValueError, r"shape \(2,\)"),
        ([[1], [1, 2]], {}, ValueError, "ragged"),
        (numpy.zeros((2, 3)), {}, TypeError, "must hold ints"),
        (numpy.zeros((2, 5, 4)), {}, ValueError, "masks have shape"),
        (numpy.full((2, 5, 5), 0.5), {}, ValueError, "0.5"),
        (numpy.zeros((2, 5, 5)), {"unit": "cells"}, ValueError, "no use for a mask"),
        (["U", "U"], {"unit": "cells"}, ValueError, "neither a cell nor an entrance"),
        (["U", "U"], {"letters": ["go", "Go", "c", "d"]}, ValueError, "different"),
    ],
)
def test_answers_of_the_wrong_kind_are_refused(answers, options, error, cause):
    with pytest.raises(error, match=cause):
        verify_batch(generate_batch(2, 5, seed=1, ends="at-distance", steps=3), answers, **options)


def test_a_batch_needs_ends():
    with pytest.raises(ValueError, match="no ends"):
        verify_batch(generate_batch(1, 5), ["U"])


def test_an_empty_mask_lacks_the_start_even_where_that_is_the_goal():
    room, mask = [[0, 0], [0, 0]], numpy.zeros((2, 2), bool)
    assert verify(room, mask, (0, 0), (0, 0)).fault == 0
    mask[0, 0] = True
    assert verify(room, mask, (0, 0), (0, 0)).shortest


def test_a_missing_reply_is_named():
    with pytest.raises(TypeError, match=r"answers\[0\] is None"):
        verify_batch(BATCHES["perfect"](), [None] * 60)
