"""The command as a process: terminals, pipes, signals and full disks."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from oracles import needs_linux

pytestmark = needs_linux
COMMAND = [sys.executable, "-m", "mazecore"]


def on_terminal(arguments, **environment):
    import pty

    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", "PYTHONUTF8": "1", **environment}
    command = COMMAND + arguments.split()
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=environment) as process:
        os.close(theirs)
        shown = b""
        with suppress(OSError):
            while more := os.read(ours, 4096):
                shown += more
    os.close(ours)
    return process.returncode, shown.decode()


def test_a_terminal_gets_a_drawing():
    assert on_terminal("generate 3 --border --seed 1") == (0, "██████\r\n██  ██\r\n██████\r\n")
    in_ascii = on_terminal("generate 3 --border --seed 1", PYTHONIOENCODING="ascii")
    assert in_ascii == (0, "###\r\n#.#\r\n###\r\n")


def test_no_color():
    assert "\x1b[" in on_terminal("generate 5 --route")[1]
    assert "\x1b[" not in on_terminal("generate 5 --route", NO_COLOR="1")[1]


def test_binary_is_not_dumped_on_a_terminal():
    status, shown = on_terminal("generate 5 --format png")
    assert (status, shown.count("\n")) == (2, 1)
    assert "binary" in shown


def test_a_closed_pipe_ends_quietly():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "generate", "2001"], **pipes) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_an_interrupted_write_leaves_the_earlier_file(tmp_path, number, status):
    (path := tmp_path / "m.png").write_text("earlier")
    with subprocess.Popen(
        [*COMMAND, "generate", "100001", "--algorithm", "tiled", "-o", path],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while len(os.listdir(tmp_path)) < 2 and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(number)
        assert (process.stderr.read(), process.wait()) == (b"", status)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


def test_a_write_that_runs_out_of_room_is_one_line(tmp_path):
    import resource

    (path := tmp_path / "m.csv").write_text("earlier")
    done = subprocess.run(
        [*COMMAND, "generate", "1001", "-o", path],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10**6, 10**6)),
    )
    assert (done.returncode, done.stderr) == (2, f"mazecore: error: {path}: File too large\n")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize(("name", "number"), [("stdin", 0), ("stdout", 1)])
def test_a_closed_stream_is_one_line(name, number):
    settings = {"stderr": subprocess.PIPE, "text": True, "preexec_fn": lambda: os.close(number)}
    done = subprocess.run([*COMMAND, "check", "-"], **settings)
    assert (done.returncode, done.stderr) == (2, f"mazecore: error: {name} is closed\n")


def test_a_full_stdout_is_one_line():
    with open("/dev/full", "wb") as full:
        done = subprocess.run([*COMMAND, "generate", "9"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (2, b"mazecore: error: No space left on device\n")
