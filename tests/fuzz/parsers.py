"""An atheris harness for what readers.py cannot reach. It is run in the same way.

A record lies behind a checksum, and answers and requests are no files. The first byte of an input
chooses its target, and the rest is put where that target reads it.
"""

import gzip
import io
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import atheris

with atheris.instrument_imports(include=["mazecore"]):
    import mazecore
    from mazecore._formats import jsonl, pbm, png  # noqa: F401 (loaded here to be instrumented)
    from mazecore._formats.png_squares import MAGIC, chunk, chunks_of
    from mazecore._viewer.server import Server

MASK = [[1] * 11] * 5 + [[1] * 7 + [0] * 4] * 4
MAZE = mazecore.generate(mask=MASK, border=True, entrances=("top", "center"), loops=1, seed=1)
ROUND = mazecore.generate_on(mazecore.Graph.rings(3), entrances=("top", "center"), seed=1)
TASKS = mazecore.generate_batch(2, 7, rooms=1, fields=["moves"], seed=1)
PLAIN = chunks_of(mazecore.dumps(MAZE, "png", scale=2, frame=True))
DRAWN = {
    b"maZe": chunks_of(mazecore.dumps(MAZE, "png", style="lines", scale=4)),
    b"maZg": chunks_of(mazecore.dumps(ROUND, "png", scale=4)),
}
WORLD = mazecore.World(10**18 + 1, algorithm="jigsaw", braid=0.5, seed=1)
SERVERS = [Server(maze, "maze", 0, 1) for maze in (MAZE, ROUND, WORLD)]
TO_GOAL = mazecore.distances(MAZE, MAZE.goal)
ONE_TASK = mazecore.solve_batch([MAZE], MAZE.start, MAZE.goal)


def png_with(chunks, kind, parts):
    chunks = {**chunks, kind: parts}
    return MAGIC + b"".join(chunk(name, bytes(part)) for name in chunks for part in chunks[name])


def loaded(file):
    """A maze whose ends are open and whose options are true, or None if the file is refused."""
    try:
        maze = mazecore.loads(file, max_squares=1 << 16)
    except mazecore.FormatError:
        return None
    if isinstance(maze, mazecore.GraphMaze):
        assert mazecore.loads(mazecore.dumps(maze, "json")) == maze
    else:
        assert not any(maze[end] for end in (maze.start, maze.goal) if end)
        assert maze.options is None or mazecore.generate(**maze.options) == maze
    return maze


def png_notes(data):
    loaded(png_with(PLAIN, b"tEXt", data.split(b"\n")))


def png_options(data):
    layout = [note for note in PLAIN[b"tEXt"] if not bytes(note).startswith(b"mazecore-options")]
    assert loaded(png_with(PLAIN, b"tEXt", [*layout, b"mazecore-options\0" + data])) == MAZE


def png_record(data):
    kind = b"maZg" if data.startswith(b"{") else b"maZe"
    checksum = bytes(DRAWN[kind][kind][0][:4])
    loaded(png_with(DRAWN[kind], kind, [checksum + gzip.compress(data)]))


def pbm_comment(data):
    rest = mazecore.dumps(MAZE, "pbm").split(b"\n", 2)[2]
    assert loaded(b"P4\n#%b\n%b" % (data.translate(None, b"\r\n"), rest)) == MAZE


def json_lines(data):
    try:
        batch = mazecore.load_batch(io.BytesIO(data), max_squares=1 << 16)
    except mazecore.FormatError:
        return
    assert mazecore.load_batch(io.BytesIO(mazecore.dumps(batch, "npz"))).arrays == batch.arrays


def answer(data):
    text = data.decode(errors="surrogateescape")
    for letters in ("URDL", ("hoch", "rechts", "runter", "links"), "^>v<"):
        for unit in ("cells", "squares"):
            verdicts = mazecore.verify_batch(ONE_TASK, [text], letters=letters, unit=unit)
            verdict, end = verdicts[0], tuple(verdicts.ends[0])
            assert verdict == mazecore.verify(MAZE, text, letters=letters, unit=unit)
            assert not MAZE[end]
            assert verdict.reached == (verdict.valid and end == MAZE.goal)
        assert verdicts.remaining[0] == TO_GOAL[end]
        assert verdict.shortest == (verdict.reached and verdict.steps == TO_GOAL[MAZE.start])
    verdict = mazecore.verify(ROUND, text)
    assert not verdict.reached or verdict.steps >= mazecore.solve(ROUND).steps


def request(data):
    """Each server handles the bytes as a connection of its own, with no socket."""
    for server in SERVERS:
        sent, reply = data.replace(b"TOKEN", server.token.encode()), bytearray()
        sent = sent.replace(b"HOST", server.hosts[0].encode())
        connection = SimpleNamespace(
            makefile=lambda *_, sent=sent: io.BytesIO(sent),
            sendall=reply.extend,
            settimeout=lambda *_: None,
            setsockopt=lambda *_: None,
        )
        with suppress(OSError):
            server.finish_request(connection, ("127.0.0.1", 0))
        assert b"TOKEN" in data or not reply.startswith(b"HTTP/1.1 200")


ASKED = "", "about", "place?at=3,3", "route?start=1,1&goal=3,3", "route?start=1&goal=2"
ASKED += "picture?tile=0,0,0&start=1,1&goal=3,3", "picture?tile=40,1,1", "picture?start=1&goal=2"
NOTES = list(map(bytes, PLAIN[b"tEXt"]))
SEEDS = {
    png_notes: [b"\n".join(NOTES)],
    png_options: [note[17:] for note in NOTES if note.startswith(b"mazecore-options")],
    png_record: [gzip.decompress(chunks[kind][0][4:]) for kind, chunks in DRAWN.items()],
    pbm_comment: [mazecore.dumps(MAZE, "pbm").split(b"\n")[1][1:]],
    json_lines: [mazecore.dumps(TASKS, "jsonl").encode()],
    answer: [
        mazecore.solve(MAZE).moves().encode(),
        str(mazecore.solve(MAZE).tolist()).encode(),
        str(mazecore.solve(ROUND).tolist()).encode(),
        b"<|down|> -> Right, SOUTH; runter v>",
    ],
    request: [f"GET /TOKEN/{what} HTTP/1.1\r\nHost: HOST\r\n\r\n".encode() for what in ASKED],
}
TARGETS = list(SEEDS)


def try_one(data):
    if data:
        TARGETS[data[0] % len(TARGETS)](data[1:])


if __name__ == "__main__":
    inputs = [bytes([at]) + data for at, target in enumerate(TARGETS) for data in SEEDS[target]]
    for folder in (Path(name) for name in sys.argv[1:] if Path(name).is_dir()):
        for number, data in enumerate(inputs):
            (folder / f"seed{number}").write_bytes(data)
    warnings.simplefilter("ignore")
    atheris.Setup(sys.argv, try_one)
    atheris.Fuzz()
