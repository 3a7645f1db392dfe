"""Runs the examples in the README, the manual and examples/."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from mazecore._cli import main

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("README.md"), *ROOT.glob("docs/*.md")])
SCRIPTS = [
    pytest.param(path.read_text("utf-8"), id=path.stem)
    for path in sorted(ROOT.glob("examples/*.py"))
]
EXTRAS = {"to_dask": "dask.array", ".gif": "PIL", "_mask": "PIL", ".pdf": "reportlab"}


def blocks(language):
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(blocks_in(page, language))
    ]


def blocks_in(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("code", [*blocks("python"), *SCRIPTS])
def test_scripts(code):
    for module in re.findall(r"(?m)^(?:import|from) ([\w.]+)", code):
        pytest.importorskip(module)
    for word, module in EXTRAS.items():
        if word in code:
            pytest.importorskip(module)
    if "__main__" in code:  # its workers import it again
        Path("example.py").write_text(code, "utf-8")
        subprocess.run([sys.executable, "example.py"], check=True, timeout=300)
    else:
        exec(code, {"__name__": "example"})


@pytest.mark.parametrize("page", [p for p in PAGES if blocks_in(p, "pycon")], ids=lambda p: p.stem)
def test_interactive_examples(page):
    text = "\n".join(blocks_in(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
    assert doctest.DocTestRunner().run(examples) == (0, len(examples.examples))


@pytest.mark.parametrize("session", blocks("console"))
def test_command_line_examples(session, capsys):
    for command, shown in re.findall(r"(?m)^\$ mazecore (.*)\n((?:[^$].*\n)*)", session):
        assert (main(shlex.split(command)), capsys.readouterr().out) == (0, shown)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#:]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            assert re.search(rf"(?mi)^#+ {anchor.replace('-', '.')}$", target.read_text("utf-8"))


def test_the_manual_links_to_every_example():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert [it.id for it in SCRIPTS if f"(../examples/{it.id}.py)" not in manual] == []


def test_the_architecture_names_every_folder_and_no_missing_file():
    text = (ROOT / "docs/architecture.md").read_text("utf-8")
    named, roots = set(re.findall(r"`(\w+/[\w./]*)`", text)), ("csrc", "python/mazecore")
    folders = {f"{p.parent.name}/" for root in roots for p in (ROOT / root).glob("*/*.[cph]*")}
    assert folders - {"__pycache__/", "include/"} <= named
    places = ("", "python/mazecore/_guess", *roots)
    missing = {name for name in named if not any((ROOT / p / name).exists() for p in places)}
    assert missing == {"csrc/carve/NAME.c"}
