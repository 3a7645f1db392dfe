"""Books, and the commands for puzzles."""

import ctypes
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


def test_sections_have_pages_and_bookmarks():
    data = book({"Small": MAZES[:2], "Large": MAZES[2:]}, title="{section} {}", answers=0)
    pages = [" ".join(page) for page in pages_of(data)]
    assert pages == ["Small 1", "Small 1 2", "Small 2 3", "Large 4", "Large 3 5"]
    assert [mark.get_title() for mark in pdfium.PdfDocument(data).get_toc()] == ["Small", "Large"]


def ink_of(page):
    """The box round all that is printed, in points from the top left."""
    return page.render(grayscale=True).to_pil().convert("L").point(lambda n: n < 250).getbbox()


def stroke_widths(page):
    width = ctypes.c_float()
    for path in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH]):
        fill, is_stroked = ctypes.c_int(), ctypes.c_int()
        pdfium.raw.FPDFPath_GetDrawMode(path.raw, fill, is_stroked)
        if is_stroked and pdfium.raw.FPDFPageObj_GetStrokeWidth(path.raw, width):
            yield width.value * abs(path.get_matrix().a)


@pytest.mark.slow
def test_a_print_service_can_take_the_book():
    pytest.importorskip("PIL")
    flags = "--pages 6 --page 6x9in --margin 0.5in --gutter 0.25in --grid squares,hexagons"
    assert main(f"book --seed 1 -o b.pdf {flags}".split()) == 0
    data, pages = Path("b.pdf").read_bytes(), list(pdfium.PdfDocument("b.pdf"))
    assert len(re.findall(rb"/BaseFont", data)) == len(re.findall(rb"/FontFile2", data)) > 0
    assert min(width for page in pages for width in stroke_widths(page)) >= 0.75
    for number, (page, text) in enumerate(zip(pages, pages_of("b.pdf")), 1):
        (left, top, right, bottom), inner = ink_of(page), 18 * (number % 2)
        assert tuple(map(round, page.get_size())) == (432, 648)
        assert min(left - inner, top, 414 + inner - right, 648 - bottom) >= 36
        assert text[-1] == str(number)
        if text[0].startswith("Maze"):
            assert (right - left) * (bottom - top) > 0.88 * (432 - 90) * (648 - 72)


def test_the_route_is_the_darkest_thing_in_a_grey_key():
    pytest.importorskip("PIL")
    maze = generate(21, border=True, entrances="corners", seed=1)
    page = pdfium.PdfDocument(book([maze], answers=1))[1].render(2, grayscale=True).to_pil()
    counts = page.convert("L").crop((0, 300, page.width, page.height - 200)).histogram()
    route, walls = sorted(sorted(range(250), key=counts.__getitem__)[-2:])
    assert route < 70 < 150 < walls


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"margin": 100}, "leave under 30 mm"),
        ({"page": "6x9"}, "such as '6x9in'"),
        ({"mazes": [generate(601)], "answers": 9}, "too small to print"),
    ],
)
def test_what_cannot_be_printed(options, cause):
    with pytest.raises(ValueError, match=cause):
        book(**options)


@pytest.mark.slow
@pytest.mark.parametrize(
    "flags",
    [
        "",
        "--grid rings --pages 6 --page letter",
        "--pages 3 --text Hi --grid triangles",
        "--pages 3 --floors 2",
        "--pages 3 --weave 1 --braid 0.2",
    ],
)
def test_the_command_makes_three_sections(flags):
    pytest.importorskip("PIL")
    assert main([*f"book --seed 1 -o b.pdf {flags}".split(), "--title", "/{steps}/"]) == 0
    firsts = [page[0] for page in pages_of("b.pdf")]
    assert [text for text in firsts if text[0] in "EMH"] == ["Easy", "Medium", "Hard"]
    steps = [int(text.strip("/")) for text in firsts if text[0] == "/"]
    assert len(steps) == int(re.search(r"pages (\d+)", flags + " pages 40")[1])
    assert steps == sorted(steps) or "braid" in flags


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
        ("puzzle --text Hi --grid triangle -o m.svg", "a shape already"),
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


def test_a_maze_with_no_answer_is_named():
    with pytest.raises(ValueError, match="maze 2 has no route"):
        book([generate(9, seed=1), [[0, 1, 0]]])
