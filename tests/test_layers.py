"""Each C folder includes only those before it. import-linter checks the same for Python."""

import re
from pathlib import Path

CSRC = Path(__file__).parent.parent / "csrc"
LAYERS = (  # noqa: SIM905
    "base simd grid walk tree analyze search router label world carve shape trace graph tilings "
    "batch paint scene api targets"
).split()


def upward_includes(root):
    for path in sorted(root.glob("*/*.[ch]")):
        for name in re.findall(r'(?m)^\s*#\s*include\s+"(.+?)"', path.read_text("utf-8")):
            folder = (path.parent / name).resolve().parent
            if folder != root.resolve() and LAYERS.index(folder.name) > LAYERS.index(
                path.parent.name
            ):
                yield f"{path.parent.name}/{path.name} includes {name}"


def test_c_folders_include_only_earlier_ones():
    assert {path.parent.name for path in CSRC.glob("*/*.[ch]")} == set(LAYERS)
    assert list(upward_includes(CSRC)) == []


def test_an_upward_include_is_found(tmp_path):
    (tmp_path / "grid").mkdir()
    (tmp_path / "grid/a.c").write_text('#include "../base/b.h"\n#include "../api/c.h"\n')
    assert list(upward_includes(tmp_path)) == ["grid/a.c includes ../api/c.h"]


def test_no_two_c_files_share_a_name():
    """`cl csrc/*/*.c` puts all the objects in one folder."""
    names = [path.name for path in CSRC.glob("*/*.c")]
    assert len(names) == len(set(names)) > 0
