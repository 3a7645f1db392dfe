"""Large files are handled in bands, so that Ctrl-C gets in. The bands must leave no trace."""

import io
import json
import random

import pytest

import mazecore
from mazecore import FormatError, Graph, dumps, generate, generate_on, loads
from mazecore._formats import pdf
from mazecore._io import scenarios


@pytest.fixture(scope="module")
def large_maze():
    rng, edges = random.Random(1), Graph.hexagons(190, 190).edges
    positions = [(rng.gauss(0, 1e-7), -rng.random() * 1e22) for _ in range(190 * 190)]
    return generate_on(Graph(edges, positions=positions), entrances="corners", seed=1)


@pytest.mark.slow
def test_a_large_graph_is_plain_json(large_maze):
    text = dumps(large_maze, "json")
    fields = json.loads(text)
    assert text == json.dumps(fields, separators=(",", ":")) + "\n"
    assert (large_maze.passages, large_maze.graph.positions) == (
        fields["passages"],
        fields["graph"]["positions"],
    )
    assert loads(text) == large_maze == loads(json.dumps(fields, indent=1))


@pytest.mark.slow
@pytest.mark.parametrize("damage", ["],[1,2,3],[", "],[1.5,2],[", "][", "],,[", "],[01,2],["])
def test_damage_inside_a_list_is_refused(large_maze, damage):
    before, _, after = dumps(large_maze, "json").rpartition("],[")
    with pytest.raises(FormatError):
        loads(before + damage + after)


def test_a_large_tiled_map():
    maze = generate(301, border=True, entrances="corners", seed=1)
    text = dumps(maze, "tmj")
    assert (loads(text), loads(text).goal) == (maze, maze.goal)
    with pytest.raises(FormatError, match="not valid JSON"):
        loads(text.rstrip()[:-1])


def test_scenarios_in_several_bands(monkeypatch):
    made, file = mazecore.random_scenarios(generate(21, seed=1), 50, map_name="a"), io.StringIO()
    mazecore.save_scenarios(made, file)
    monkeypatch.setattr(scenarios, "_PARSED_AT_ONCE", 60)
    assert scenarios.parse(file.getvalue() + "\n" * 200)[0] == made
    with pytest.raises(FormatError, match="line 52: a second map"):
        scenarios.parse(file.getvalue() + "0\tb\t21\t21\t0\t0\t0\t0\t0\n")


@pytest.mark.parametrize("style", ["lines", "blocks"])
def test_a_pdf_looks_the_same_in_parts(style, monkeypatch):
    pytest.importorskip("reportlab")
    pdfium, maze = pytest.importorskip("pypdfium2"), generate(21, border=True, seed=1)

    def pixels():
        data = dumps(maze, "pdf", route=True, style=style, wall_color="navy", title="Parts")
        return data.count(b"/Subtype /Form"), pdfium.PdfDocument(data)[0].render().to_pil()

    no_forms, whole = pixels()
    monkeypatch.setattr(pdf, "_PARTS_ON_THE_PAGE", 0)
    forms, in_parts = pixels()
    assert (no_forms, forms > 1, in_parts.tobytes()) == (0, True, whole.tobytes())
