"""help() and the manual tell the truth about each public name."""

import ast
import doctest
import inspect
import pydoc
import re
from pathlib import Path
from typing import get_args

import pytest

import mazecore
from mazecore._drawing import look
from mazecore._formats.table import FORMATS
from mazecore._guess.text.ways import WAYS
from mazecore._io import writing
from mazecore._make import labelling, recipe
from mazecore._native.recipe import ENDS
from mazecore._sources.input_file import READ_AS

ROOT = Path(__file__).parent.parent
EXTRAS = {"to_dask": "dask.array", "PIL": "PIL", "text_mask": "PIL", "save_book": "reportlab"}
OWNERS = {
    "batch": [mazecore.Batch],
    "graph": [mazecore.Graph],
    "Graph": [mazecore.Graph],
    "maze": [mazecore.Maze],
    "Maze": [mazecore.Maze],
    "route": [mazecore.Route, mazecore.WorldRoute],
    "world": [mazecore.World],
}


def public_names():
    yield "mazecore", mazecore
    for name in set(mazecore.__all__) - {"ALGORITHMS", "Algorithm"}:  # the package describes those
        yield name, (value := getattr(mazecore, name))
        for key in vars(value) if inspect.isclass(value) else ():
            if not key.startswith("_"):
                yield f"{name}.{key}", getattr(value, key)


NAMES = dict(sorted(public_names()))


@pytest.mark.parametrize("name", NAMES)
def test_each_has_a_docstring_and_each_call_an_example(name, tmp_path, monkeypatch):
    member, (owner, _, key) = NAMES[name], name.partition(".")
    if key in getattr(NAMES[owner], "__annotations__", ()):
        assert re.search(rf"(?m)^ +(\w+, )*{key}(, \w+)*: ", NAMES[owner].__doc__)
    elif isinstance(member, property):
        assert member.__doc__
    else:
        for word in (word for word in EXTRAS if word in member.__doc__):
            pytest.importorskip(EXTRAS[word])
        monkeypatch.chdir(tmp_path)
        text, names = inspect.cleandoc(member.__doc__), {"mazecore": mazecore}
        examples = doctest.DocTestParser().get_doctest(text, names, name, None, 0)
        assert examples.examples
        assert doctest.DocTestRunner().run(examples) == (0, len(examples.examples))


def parameters_of(function):
    return [p for p in inspect.signature(function).parameters.values() if p.name != "self"]


def fault_in(printed, function):
    """What is wrong with the arguments that the manual prints, or None.

    They are a signature if they have a `*` or show a default, and otherwise an example of a call.
    """
    real = parameters_of(function)
    defaults = {p.name: p.default for p in real}
    items = [
        item.strip() for item in re.findall(r"(?:\([^)]*\)|\[[^]]*\]|\"[^\"]*\"|[^,])+", printed)
    ]
    is_whole = "..." not in items
    items = [item.partition("=") for item in items if item != "..."]

    def is_default(name, text):
        try:
            value = ast.literal_eval(text)
        except (ValueError, SyntaxError):
            return False
        return name in defaults and repr(value) == repr(defaults[name])

    names = [name for name, _, _ in items]
    if "*" not in names and not any(is_default(name, text) for name, _, text in items):
        positional, keywords = (
            [n for n, sign, _ in items if not sign],
            [n for n, s, _ in items if s],
        )
        try:
            inspect.Signature(real).bind_partial(*positional, **dict.fromkeys(keywords))
        except TypeError as error:
            return str(error)
        return None
    star = names.index("*") if "*" in names else len(names)
    in_order = [p.name for p in real if p.kind == p.POSITIONAL_OR_KEYWORD]
    by_name = [p.name for p in real if p.kind == p.KEYWORD_ONLY]
    if names[:star] != in_order:
        return f"the positional arguments are {in_order}"
    if extra := set(names[star + 1 :]) - set(by_name):
        return f"it has no keyword {extra}"
    if is_whole and (missing := set(by_name) - set(names) - {"threads", "progress"}):
        return f"it leaves out {missing}"
    for name, sign, text in items:
        if name != "*" and not (
            is_default(name, text) if sign else defaults[name] is inspect.Parameter.empty
        ):
            return f"the default of {name} is {defaults[name]!r}"
    return None


def printed_calls():
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))):
        text = re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))
        for span in re.findall(r"`([^`]+)`", text):
            if found := re.fullmatch(r"(?:(\w+)\.)?(\w+)\((.*)\)", " ".join(span.split())):
                owner, name, printed = found.groups()
                places = OWNERS.get(owner, []) if owner else [mazecore]
                if functions := [getattr(place, name) for place in places if hasattr(place, name)]:
                    yield pytest.param(printed, functions[0], id=f"{page.stem}-{found[0][:40]}")


@pytest.mark.parametrize(("printed", "function"), list(printed_calls()))
def test_the_manual_prints_true_signatures(printed, function):
    assert fault_in(printed, function) is None


@pytest.mark.parametrize(
    ("printed", "fault"),
    [
        ("grid, *, corridor=1, wall=1", None),
        ("maze, corridor=3", None),
        ("grid, corridor=1, wall=1", "positional arguments are"),
        ("maze, 3, 1", "too many positional"),
        ("grid, *, corridor=1", "leaves out"),
        ("grid, *, corridor=2, wall=1", "default of corridor"),
        ("grid, *, width=1, ...", "no keyword"),
    ],
)
def test_a_false_signature_is_found(printed, fault):
    found = fault_in(printed, mazecore.scale)
    assert found is None if fault is None else fault in found


def test_the_manual_prints_the_signature_of_each_function():
    printed = {case.values[1] for case in printed_calls() if "*" in case.values[0]}
    for name, member in NAMES.items():
        if inspect.isfunction(member) and member not in printed:
            keywords = {p.name for p in parameters_of(member) if p.kind == p.KEYWORD_ONLY}
            assert keywords <= {"threads", "progress"}, name


def test_help_opens_with_plain_names_and_defaults():
    signature = pydoc.render_doc(mazecore.generate, renderer=pydoc.plaintext).partition("\n\n")[2]
    assert "".join(signature.split()).startswith("generate(size=None,*,cells=None,border=False,")


def test_the_types_list_what_the_code_takes():
    assert tuple(recipe.ALGORITHM_FACTS) == mazecore.ALGORITHMS
    assert set(recipe.MazeOptions.__annotations__) == set(recipe.make_recipe.__kwdefaults__)
    assert set(labelling.KINDS_OF_ENDS) == set(ENDS) - {None, "from-origin"}
    assert set(READ_AS) == set(WAYS)
    options = {name for about in FORMATS.values() for name in about.options}
    assert set(writing.FormatOptions.__annotations__) == options
    for is_text, names in ((True, writing.TextFormat), (False, writing.BinaryFormat)):
        assert set(get_args(names)) == {n for n, f in FORMATS.items() if f.is_text == is_text}


@pytest.mark.parametrize("about", FORMATS.values(), ids=FORMATS)
def test_the_table_of_formats_agrees_with_their_modules(about):
    own = set(about.function("write").__kwdefaults__ or ())
    assert set(about.options) in (own, own | set(look.OPTIONS))
    claims = about.takes_graph, about.is_array, about.keeps_labels, bool(about.fits)
    functions = map(about.function, ("write_graph", "write_batch", "write_parts", "read"))
    assert claims == tuple(map(bool, functions))
