"""The calls that take a batch as they take a maze."""

import io
import json
import pickle

import pytest

from mazecore import (
    Maze,
    check,
    distances,
    dumps,
    generate,
    generate_batch,
    load_batch,
    save,
    scatter_batch,
    stats,
)

WALLED = {"size": (7, 9), "border": True, "seed": 2}


@pytest.mark.parametrize(
    "batch",
    [
        generate_batch(9, **WALLED),
        generate_batch(9, 1),
        generate_batch(9, loops=1, pad_to=12, **WALLED),
        scatter_batch(9, 3, density=0.4, seed=3),
    ],
    ids=["perfect", "one cell", "loops", "obstacles"],
)
def test_check_and_stats_add_up_the_mazes(batch):
    report, reports = check(batch), list(map(check, batch))
    wrong = [number for number, each in enumerate(reports) if not each]
    assert (bool(report), report.mazes, report.imperfect) == (not wrong, 9, len(wrong))
    assert report.first_imperfect == (wrong[0] if wrong else None)
    assert report[:3] == tuple(map(sum, list(zip(*reports))[:3]))
    assert report[3:] == reports[report.first_imperfect or 0][3:]
    assert (
        str(pickle.loads(pickle.dumps(report))) == str(report) == str(check(batch.grids.tolist()))
    )
    for unit in ("squares", *(["cells"] * ("algorithm" in batch.options))):
        *counts, longest = list(zip(*(stats(maze, unit=unit) for maze in batch)))[1:]
        assert stats(batch, unit=unit) == (unit, *map(sum, counts), max(longest))


def test_two_wrongs_are_not_perfect():
    assert not check([[[1, 1, 1]], [[0, 1, 0]]])


@pytest.mark.parametrize("call", [check, stats])
def test_bad_batches(call):
    with pytest.raises(ValueError, match="holds no maze"):
        call(generate_batch(0, 5))
    batch = generate_batch(3, 5, out=(squares := bytearray(75)))
    squares[26] = 7
    with pytest.raises(ValueError, match=r"grid\[1\] holds 7 at \(0, 1\)"):
        call(batch)


@pytest.mark.parametrize("format", ["text", "lines", "box", "blocks", "pbm"])
@pytest.mark.parametrize("count", [1, 2, 30])
@pytest.mark.parametrize("entrances", [None, "corners"])
def test_a_file_of_several_mazes_keeps_their_ends(format, count, entrances, monkeypatch):
    monkeypatch.setattr("mazecore._io.writing._BAND_SQUARES", 500)
    batch = generate_batch(count, steps=(4, None), fields=[], entrances=entrances, **WALLED)
    save(batch, file := io.BytesIO(), format=format)
    read = load_batch(io.BytesIO(file.getvalue()))
    assert (read.grids, read.starts, read.goals) == (batch.grids, batch.starts, batch.goals)


@pytest.mark.parametrize(
    "options", [{}, {"entrances": "random"}, {"fields": ["routes"]}, {"fields": ["moves"]}]
)
def test_text_shows_each_route(options):
    batch = generate_batch(5, **WALLED, **options)
    assert dumps(batch, "text", route=True) == "\n".join(
        dumps(m, "text", route=True) for m in batch
    )


@pytest.mark.parametrize("count", [0, 1, 3])
def test_json_is_a_list_of_grids(count):
    batch = generate_batch(count, **WALLED)
    assert json.loads(dumps(batch, "json")) == batch.grids.tolist()


@pytest.mark.parametrize(
    ("options", "format", "cause"),
    [
        ({"solved": True}, "text", "would drop the batch's routes, distances;"),
        ({"rooms": 1}, "text", "would drop the batch's rooms"),
        ({"entrances": "random"}, "json", "would drop the batch's starts, goals"),
        ({}, "svg", "holds one maze"),
    ],
)
def test_no_label_is_lost(options, format, cause, tmp_path):
    with pytest.raises(ValueError, match=cause):
        save(generate_batch(2, **WALLED, **options), tmp_path / "all", format=format)
    assert not list(tmp_path.iterdir())


def test_a_list_of_mazes_would_lose_its_ends():
    with pytest.raises(ValueError, match="list of mazes"):
        dumps([generate(entrances="random", **WALLED)] * 2, "text")


def test_render_takes_the_names_of_colours():
    batch = generate_batch(2, solved=True, **WALLED)
    named = batch.render(wall="navy", start="#f00", route=(1, 2, 3))
    assert named == batch.render(wall=(0, 0, 128), start=(255, 0, 0), route=(1, 2, 3))
    with pytest.raises(ValueError, match="goal 'redd' is not a colour"):
        batch.render(goal="redd")


def test_distances_begin_where_a_route_would():
    one_gap = generate(entrances=("center", "top"), **WALLED)
    assert distances(one_gap)[one_gap.start] == 0
    assert distances(Maze(one_gap.tolist(), start=(1, 1)))[1, 1] == 0
    assert distances([[1, 0, 0]]) == [[-1, 0, 1]]
    with pytest.raises(ValueError, match="only one gap"):
        distances(one_gap.tolist())
