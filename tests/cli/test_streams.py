"""Pipes, devices and consoles, which Windows treats in its own way."""

import errno
import io
import json
import os
import subprocess
import sys

import pytest

import mazecore
from mazecore._cli import main, terminal, windows
from oracles import needs_processes

COMMAND = [sys.executable, "-m", "mazecore"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@needs_processes
@pytest.mark.parametrize("format", ["matrix", "blocks", "npy"])
def test_a_closed_pipe_ends_quietly(format):
    with subprocess.Popen([*COMMAND, "generate", "2001", "--format", format], **PIPES) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@needs_processes
def test_an_open_pipe_gets_every_byte():
    done = subprocess.run([*COMMAND, "generate", "501", "--seed", "1", "--format", "npy"], **PIPES)
    assert done.stdout == mazecore.dumps(mazecore.generate(501, seed=1), "npy")


@needs_processes
def test_the_null_device_is_not_a_terminal():
    command = [*COMMAND, "generate", "9", "--seed", "1", "--format", "png"]
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")


ON_A_CONSOLE = """
import atexit, json, os
from mazecore._cli import terminal, windows
console, seen = open(os.open("CONOUT$", os.O_RDWR), "w"), []
mode = lambda: windows.console_mode(console.fileno())
atexit.register(lambda: print(json.dumps([*seen, mode()])))
windows.set_console_mode(console.fileno(), 3)
seen += terminal.is_terminal(console), mode(), terminal.obeys_escapes(console), mode()
"""


@pytest.mark.skipif(sys.platform != "win32", reason="uses Windows' own interfaces")
def test_a_real_console_obeys_escapes_until_exit():
    own_console = {"creationflags": subprocess.CREATE_NO_WINDOW, "env": {**os.environ, "TERM": ""}}
    done = subprocess.run([sys.executable, "-c", ON_A_CONSOLE], **own_console, **PIPES)
    assert (json.loads(done.stdout), done.stderr) == ([True, 3, True, 7, 3], b"")


class Device(io.StringIO):
    def isatty(self):
        return True

    def fileno(self):
        return 1


@pytest.mark.parametrize(
    ("mode", "can_change", "answers", "changes"),
    [
        pytest.param(None, False, (False, False), [], id="NUL"),
        pytest.param(7, True, (True, True), [], id="already on"),
        pytest.param(3, True, (True, True), [7, 3], id="off"),
        pytest.param(2, True, (True, True), [7, 2], id="unprocessed"),
        pytest.param(3, False, (True, False), [7], id="legacy"),
    ],
)
def test_each_kind_of_windows_device(monkeypatch, mode, can_change, answers, changes):
    asked, at_exit = [], []
    with monkeypatch.context() as patch:
        patch.delenv("TERM", raising=False)
        patch.setattr(windows, "IS_WINDOWS", True)
        patch.setattr(windows, "console_mode", lambda _: mode)
        patch.setattr(windows, "set_console_mode", lambda _, new: asked.append(new) or can_change)
        patch.setattr(windows.atexit, "register", lambda *call: at_exit.append(call))
        found = terminal.is_terminal(Device()), terminal.obeys_escapes(Device())
    for function, *arguments in at_exit:
        function(*arguments)
    assert (found, asked) == (answers, changes)


@pytest.fixture
def run_into_windows_pipe(monkeypatch, capsys):
    """Runs the program as Windows would, with a pipe for stdout that fails with an error number."""

    def run(command, number):
        def write(descriptor, data):
            if os.fstat(descriptor).st_mode != pipe_mode:  # by now it is the null device
                return len(data)
            raise OSError(number, os.strerror(number))

        ours, theirs = os.pipe()
        pipe_mode = os.fstat(theirs).st_mode
        with open(ours), open(theirs, "w") as pipe, monkeypatch.context() as patch:
            patch.setattr("mazecore._cli._unwind_on_signals", lambda: None)
            patch.setattr(sys, "argv", ["mazecore", *command.split()])
            patch.setattr(sys, "stdout", pipe)
            patch.setattr(os, "write", write)
            patch.setattr(windows, "IS_WINDOWS", True)
            status = main()
        return status, capsys.readouterr().err

    return run


@needs_processes
def test_einval_from_a_windows_pipe_means_that_it_is_closed(run_into_windows_pipe):
    assert run_into_windows_pipe("generate 9", errno.EINVAL) == (141, "")


@needs_processes
def test_any_other_error_from_the_pipe_is_reported(run_into_windows_pipe):
    told = f"mazecore: error: {os.strerror(errno.EIO)}\n"
    assert run_into_windows_pipe("generate 9", errno.EIO) == (2, told)


@needs_processes
def test_einval_from_a_named_file_is_reported(run_into_windows_pipe, monkeypatch, tmp_path):
    def replace(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("mazecore._io.files._replace", replace)
    told = "mazecore: error: m.txt: Invalid argument\n"
    assert run_into_windows_pipe("generate 9 -o m.txt", errno.EINVAL) == (2, told)
