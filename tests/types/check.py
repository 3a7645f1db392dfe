"""Runs mypy and pyright on the manual's examples and on uses.py: python tests/types/check.py"""

import doctest
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def write_examples(folder):
    for script in ROOT.glob("examples/*.py"):
        shutil.copy(script, folder)
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        blocks = re.findall(r"(?ms)^```(python|pycon)\n(.*?)^```", page.read_text("utf-8"))
        scripts = [code for language, code in blocks if language == "python"]
        sessions = "\n".join(code for language, code in blocks if language == "pycon")
        scripts.append(
            "".join(each.source for each in doctest.DocTestParser().get_examples(sessions))
        )
        for number, script in enumerate(scripts):
            (folder / f"{page.stem}_{number}.py").write_text(script, "utf-8")


def output_of(folder, *command):
    paths = dict.fromkeys(("MYPYPATH", "PYTHONPATH"), str(ROOT / "python"))
    done = subprocess.run(
        [sys.executable, "-m", *command],
        cwd=folder,
        env=os.environ | paths,
        capture_output=True,
        text=True,
    )
    return done.stdout or sys.exit(done.stderr)


def mypy_errors(folder):
    flags = (
        "--check-untyped-defs",
        "--ignore-missing-imports",
        "--allow-redefinition",
        "--follow-imports=silent",
    )
    found = re.findall(r"(?m)^(\w+\.py):(\d+): error: (.*)", output_of(folder, "mypy", *flags, "."))
    return {(name, int(line)): message for name, line, message in found}


def pyright_errors(folder):
    (folder / "pyrightconfig.json").write_text('{"reportMissingImports": false}')
    report = json.loads(
        output_of(folder, "pyright", "--outputjson", "--pythonpath", sys.executable)
    )
    return {
        (Path(each["file"]).name, each["range"]["start"]["line"] + 1): each["message"]
        for each in report["generalDiagnostics"]
        if each["severity"] == "error"
    }


def faults(folder):
    lines = Path(shutil.copy(Path(__file__).with_name("uses.py"), folder)).read_text().splitlines()
    wrong = {("uses.py", n) for n, line in enumerate(lines, 1) if line.endswith("# wrong")}
    write_examples(folder)
    for checker, errors in (("mypy", mypy_errors(folder)), ("pyright", pyright_errors(folder))):
        for name, number in sorted(wrong ^ errors.keys()):
            line = (folder / name).read_text("utf-8").splitlines()[number - 1].strip()
            message = errors.get((name, number), "This was accepted.")
            yield f"{checker}, {name}: {line}\n    {message}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit("\n".join(faults(Path(scratch))) or None)
