"""Each optional feature works, or names an extra that it lacks: python extras.py [EXTRA,...]"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import mazecore
from mazecore import dumps, generate

asked = set(sys.argv[1].split(",")) if sys.argv[1:] else set()
installed = asked | ({"images"} if "pdf" in asked else set())  # ReportLab brings Pillow
MAZE = generate(9, border=True, entrances="corners", seed=1)
GENERATE = "generate 9 --border --entrances corners --seed 1"
HEBREW = "\u05de\u05d1\u05d5\u05da"
WALLS = (f'<path d="M{n % 9} {n // 9}h1v1h-1z"/>' for n, wall in enumerate(bytes(MAZE)) if wall)
FOREIGN_SVG = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{"".join(WALLS)}</svg>'


def write_inputs() -> None:
    mazecore.save(MAZE, "plain.png", scale=8)
    if "images" in installed:
        from PIL import Image

        Image.open("plain.png").convert("L").save("photo.jpg")
    else:  # the start of a JPEG is enough to be told what reads it
        Path("photo.jpg").write_bytes(b"\xff\xd8\xff\xe0\x00\x10JFIF\x00" + bytes(99))


def holds_a_maze(mask: mazecore.Array) -> bool:
    return mazecore.check(generate(mask.shape, border=True, mask=mask, allow_pieces=True)).open > 9


def book() -> bytes:
    mazecore.save_book([MAZE], "book.pdf")
    return Path("book.pdf").read_bytes()


def dask_agrees() -> bool:
    world = mazecore.World(21, seed=1)
    return world.to_dask().compute().tolist() == world.window(0, 0, 21, 21).tolist()


# The extras that it needs, and whether its result is right.
CALLS: dict[str, tuple[str, Callable[[], bool]]] = {
    "plain PNG": ("", lambda: mazecore.load("plain.png").tolist() == MAZE.tolist()),
    "SVG": ("", lambda: HEBREW in dumps(MAZE, "svg", title=HEBREW)),
    "GIF": ("images", lambda: dumps(mazecore.trace(9), "gif").startswith(b"GIF8")),
    "drawn PNG": ("images", lambda: dumps(MAZE, "png", style="lines").startswith(b"\x89PNG")),
    "JPEG": ("images", lambda: mazecore.load("photo.jpg").tolist() == MAZE.tolist()),
    "another program's SVG": ("images", lambda: mazecore.loads(FOREIGN_SVG) == MAZE),
    "mask_from": ("images", lambda: holds_a_maze(mazecore.mask_from("plain.png", cells=20))),
    "text_mask": ("images", lambda: holds_a_maze(mazecore.text_mask("Hi", cells=30))),
    "PDF": ("pdf", lambda: dumps(MAZE, "pdf").startswith(b"%PDF")),
    "save_book": ("pdf", lambda: book().startswith(b"%PDF")),
    "right to left": ("pdf rtl", lambda: dumps(MAZE, "pdf", title=HEBREW).startswith(b"%PDF")),
    "Parquet": ("arrow", lambda: mazecore.loads(dumps(MAZE, "parquet")) == MAZE),
    "to_dask": ("dask", dask_agrees),
}

# The extras that it needs, and how its output begins.
COMMANDS = {
    f"{GENERATE} --format png": ("", b"\x89PNG"),
    f"{GENERATE} --animate --format gif": ("images", b"GIF8"),
    f"{GENERATE} --style lines --format png": ("images", b"\x89PNG"),
    "convert --format matrix photo.jpg": ("images", dumps(MAZE, "matrix").encode()),
    "generate 20 --outline plain.png --format pbm": ("images", b"P4"),
    "generate 30 --text Hi --format pbm": ("images", b"P4"),
    f"{GENERATE} --format pdf": ("pdf", b"%PDF"),
    f"{GENERATE} --count 2 --format parquet": ("arrow", b"PAR1"),
    "book --pages 1": ("pdf", b"%PDF"),
    f"{GENERATE} --title {HEBREW} --format pdf": ("pdf rtl", b"%PDF"),
}


def try_call(call: Callable[[], bool]) -> str:
    try:
        return "works" if call() else "a wrong result"
    except ImportError as error:
        return str(error)


def try_command(command: str, start: bytes) -> str:
    (output := Path("output")).unlink(missing_ok=True)
    program = Path(sys.executable).with_name("mazecore")
    to_output = [output] if command.startswith("convert") else ["-o", output]
    done = subprocess.run([program, *command.split(), *to_output], capture_output=True, text=True)
    if done.returncode == 0:
        return "works" if output.read_bytes().startswith(start) else "a wrong result"
    is_clean = (done.returncode, done.stderr.count("\n"), output.exists()) == (2, 1, False)
    assert is_clean, done
    return done.stderr


def judge(feature: str, needs: str, outcome: str) -> None:
    missing = set(needs.split()) - installed
    expected = [f"'{extra}' extra" for extra in missing] or ["works"]
    if not (any(words in outcome for words in expected) if missing else outcome == "works"):
        sys.exit(f"with {sorted(asked)}, {feature}: expected one of {expected}, got: {outcome}")


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    write_inputs()
    for name, (needs, call) in CALLS.items():
        if "SVG" not in name or installed == asked:  # ReportLab does not bring resvg
            judge(name, needs, try_call(call))
    for command, (needs, start) in COMMANDS.items():
        judge(command, needs, try_command(command, start))
print(
    f"with {sorted(asked) or 'no extra'}: {len(CALLS)} calls and {len(COMMANDS)} commands are right"
)
