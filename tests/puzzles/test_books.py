"""Books, and the commands for puzzles."""

import io
import re
from pathlib import Path

import pytest

from mazecore import Graph, dumps, generate, generate_batch, generate_on, load, save_book
from mazecore._cli import main

pytest.importorskip("reportlab")
pdfium = pytest.importorskip("pypdfium2")

MAZES = [generate(9, seed=1), generate_on(Graph.rings(3), seed=1), generate(7, border=True, seed=1)]


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pages_of(file):
    return [page.get_textpage().get_text_range().split("\r\n") for page in pdfium.PdfDocument(file)]


def book(mazes=MAZES, **options):
    save_book(mazes, file := io.BytesIO(), **options)
    return file.getvalue()


def test_a_book_has_its_puzzles_and_then_their_answers():
    pages = [" ".join(page) for page in pages_of(book())]
    assert pages == ["Maze 1 1", "Maze 2 2", "Maze 3 3", "Answers Maze 1 Maze 2 Maze 3 4"]
    assert len(pages_of(book(per_page=2, answers=0, cover="Mine"))) == 3
    assert len(pages_of(book(generate_batch(9, 7), per_page=4, answers=6))) == 5
    assert book() == book()


def test_only_the_answers_show_the_route():
    numpy = pytest.importorskip("numpy")
    pictures = (numpy.asarray(page.render().to_pil(), int) for page in pdfium.PdfDocument(book()))
    assert [(p[..., 0] - p[..., 1] > 100).any() for p in pictures] == [False, False, False, True]


def test_pages_have_their_sizes():
    sizes = [
        pdfium.PdfDocument(book(page=page))[0].get_size() for page in ("a4", "Letter", (127, 254))
    ]
    assert [tuple(map(round, size)) for size in sizes] == [(595, 842), (612, 792), (360, 720)]


def test_titles_take_formats_and_stay_text():
    title = "{:02} {number} (a\\b) {other} {0.__class__} é"
    assert pages_of(book(title=title))[1][0] == "02 2 (a\\b) {other} {0.__class__} é"
    with pytest.raises(ValueError, match="no format for a number"):
        book(title="{:q}")


def test_a_title_in_another_script():
    import reportlab

    font = Path(reportlab.__file__).parent / "fonts/Vera.ttf"
    assert pages_of(dumps(MAZES[0], "pdf", title="Ω ≈ π", font=font))[0] == ["Ω ≈ π"]
    with pytest.raises(ValueError, match="the font lacks 'Ж'"):
        dumps(MAZES[0], "pdf", title="Ж", font=font)


def test_a_script_that_needs_shaping_is_refused():
    with pytest.raises(ValueError, match=r"Devanagari text wrongly; .* SVG"):
        dumps(MAZES[0], "pdf", title="\u0915\u093f")


def test_an_emoji_in_a_title_is_extracted_as_itself():
    pdfium, title = pytest.importorskip("pypdfium2"), "Go \U0001f600 \u0416"
    try:
        data = dumps(MAZES[0], "pdf", title=title)
    except ValueError:
        pytest.skip("no installed font has the emoji")
    assert pdfium.PdfDocument(data)[0].get_textpage().get_text_range().strip() == title


def test_right_to_left_text_is_put_in_drawing_order():
    pytest.importorskip("bidi")
    from mazecore._drawing.fonts import in_drawing_order

    assert in_drawing_order("\u05d0\u05d1 12", "a PDF") == "12 \u05d1\u05d0"


@pytest.mark.slow
@pytest.mark.parametrize(
    "flags", ["", "--grid rings --pages 6 --page letter", "--pages 3 --text Hi --grid triangles"]
)
def test_the_command_makes_each_page_harder(flags):
    pytest.importorskip("PIL")
    assert (
        main([*f"book --seed 1 -o b.pdf {flags}".split(), "--title", "{steps}/{decisions}/"]) == 0
    )
    pages = pages_of("b.pdf")
    puzzles = [page[0] for page in pages if page[0] != "Answers"]
    assert len(puzzles) == int(re.search(r"\d+", flags + " 40")[0])
    assert len(pages) == len(puzzles) + -(-len(puzzles) // 4)
    for measures in zip(*(map(int, title.split("/")[:2]) for title in puzzles)):
        assert list(measures) == sorted(set(measures))


def test_graphs_on_the_command_line(capsys):
    def run(line):
        return main(line.split()), *capsys.readouterr()

    assert run("generate 12 --grid rings --entrances top,center --seed 1 -o round.pdf")[0] == 0
    assert run("generate 4 5 --grid hexagons --entrances 0,7 --seed 1 -o m.json")[0] == 0
    assert load("m.json") == generate_on(Graph.hexagons(4, 5), seed=1)
    assert run("check m.json")[:2] == (0, "perfect: 20 open cells, all connected, with no loop\n")
    assert re.fullmatch(r"\d+ steps? from 0 to 3\n", run("solve m.json --goal 3 -o m.svg")[1])
    assert run("stats m.json --json")[0] == run("convert m.json m.pdf --route")[0] == 0
    for line, cause in [
        ("generate 4 --grid rings -o m.csv", "holds only squares"),
        ("generate 4 --grid rings --rooms 2 -o m.svg", "--rooms is not for"),
        ("generate 4 --grid hexagons --weave 1 -o m.svg", "--weave needs squares"),
        ("generate 9 --border --entrances top -o m.svg", "two ends"),
        ("book -o b.svg", "must end in .pdf"),
    ]:
        status, _, error = run(line)
        assert (status, cause in error) == (2, True), error


@pytest.mark.parametrize(
    "flags", ["--grid triangles", "--border --entrances 0,1,bottom", "--border"]
)
def test_file_names_and_titles_take_a_format(flags):
    assert (
        main(f"generate 5 {flags} --count 2 --first 9 --title No.{{:03}} -o m{{:02}}.svg".split())
        == 0
    )
    assert "<title>No.009</title>" in Path("m09.svg").read_text()
    assert Path("m10.svg").exists()
