"""The command as a process: terminals, pipes, signals and full disks."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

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


def is_writing_in(folder, process):
    with suppress(OSError):
        descriptors = Path(f"/proc/{process.pid}/fd").iterdir()
        return any(os.readlink(each).startswith(f"{folder}/") for each in descriptors)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGKILL"])
def test_an_interrupted_write_leaves_the_earlier_file(tmp_path, name):
    def restore_signals():
        for number in (signal.SIGINT, signal.SIGHUP, signal.SIGQUIT):
            signal.signal(number, signal.SIG_DFL)

    number = getattr(signal, name)
    status = -number if name == "SIGKILL" else 128 + number
    (path := tmp_path / "m.png").write_text("earlier")
    with subprocess.Popen(
        [*COMMAND, "generate", "100001", "--algorithm", "tiled", "-o", path],
        stderr=subprocess.PIPE,
        preexec_fn=restore_signals,
    ) as process:
        while not is_writing_in(tmp_path, process) and process.poll() is None:
            time.sleep(0.01)
        time.sleep(0.3)  # Python can lose a signal that comes during one of the last imports
        process.send_signal(number)
        assert (process.stderr.read(), process.wait()) == (b"", status)
    assert path.read_text() == "earlier"
    assert name == "SIGKILL" or list(tmp_path.iterdir()) == [path]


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


def in_shell(line, folder):
    script = f'mazecore() {{ "$0" -m mazecore "$@"; }}; {line}'
    done = subprocess.run(["sh", "-c", script, sys.executable], cwd=folder, capture_output=True)
    return done.returncode, done.stdout.decode()


@pytest.mark.slow
@pytest.mark.parametrize("stderr", ["2>&-", "2>/dev/full"])
def test_a_useless_stderr_changes_neither_status_nor_data(tmp_path, stderr):
    (tmp_path / "m.txt").write_text("..")
    assert in_shell(f"mazecore check m.txt {stderr}", tmp_path)[0] == 0
    assert in_shell(f"mazecore check none.txt {stderr}", tmp_path) == (2, "")
    assert in_shell(f"mazecore generate 1 {stderr}", tmp_path) == (0, "0\n")
    assert in_shell(f"mazecore solve m.txt --format text {stderr}", tmp_path) == (0, "SG\n")


def test_a_bad_setting_is_not_a_verdict(tmp_path):
    assert in_shell("export MAZECORE_CPU=x; echo 0 | mazecore check -", tmp_path) == (2, "")


@pytest.mark.parametrize(("redirection", "kept"), [(">>", "old\n"), (">", "")])
def test_dev_stdout_is_written_through(tmp_path, redirection, kept):
    (tmp_path / "log").write_text("old\n")
    command = "mazecore generate 1 --format text -o /dev/stdout"
    in_shell(f"{{ echo a; {command}; echo b; }} {redirection} log", tmp_path)
    assert (tmp_path / "log").read_text() == f"{kept}a\n.\nb\n"
