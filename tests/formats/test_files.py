"""A path gets a whole file or keeps its earlier one, and nothing else about it is lost."""

import errno
import os
import stat
import sys
import tempfile
from pathlib import Path

import pytest

from mazecore import generate, load, save
from oracles import needs_linux, run_python

MAZE = generate((21, 35), seed=1)
needs_root = pytest.mark.skipif(sys.platform != "linux" or os.geteuid(), reason="changes its user")


@pytest.mark.parametrize("error", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space")])
def test_a_failure_midway_leaves_the_file(tmp_path, error):
    def fail(done, total):
        if done:
            raise error

    (tmp_path / "m.csv").write_text("earlier")
    with pytest.raises(type(error)):
        save(generate(2001), tmp_path / "m.csv", progress=fail)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.skipif(sys.platform in ("win32", "emscripten"), reason="POSIX links and modes")
def test_a_link_and_a_mode_survive(tmp_path):
    target, link = tmp_path / "real.txt", tmp_path / "link.txt"
    target.touch(0o600)
    link.symlink_to(target)
    save(MAZE, link)
    assert (link.is_symlink(), stat.S_IMODE(target.stat().st_mode)) == (True, 0o600)
    assert load(target) == MAZE


@needs_linux
def test_a_device_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.csv")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        save([[0, 1]], pipe)
        assert reader.read() == b"0,1\n"


@needs_linux
@pytest.mark.parametrize("name", ["/dev/fd/{}", "/proc/self/fd/{}", "/proc/thread-self/fd/{}"])
@pytest.mark.parametrize("mode", ["ab", "wb"])
@pytest.mark.parametrize("is_linked", [False, True])
def test_a_name_for_a_descriptor_is_written_through(tmp_path, name, mode, is_linked):
    with open(tmp_path / "log", mode, buffering=0) as log:
        (tmp_path / "link").symlink_to(path := name.format(log.fileno()))
        log.write(b"a\n")
        save([[0, 1]], tmp_path / "link" if is_linked else path, format="csv")
        log.write(b"b\n")
    assert (tmp_path / "log").read_text() == "a\n0,1\nb\n"


@needs_linux
def test_another_processs_descriptor_is_appended_to(tmp_path):
    with open(tmp_path / "log", "ab", buffering=0) as log:
        log.write(b"a\n")
        path = f"/proc/{os.getpid()}/fd/{log.fileno()}"
        run_python(f"import mazecore; mazecore.save([[0, 1]], {path!r}, format='csv')")
    assert (tmp_path / "log").read_text() == "a\n0,1\n"


@pytest.mark.parametrize("name", ["new/", "new/.", "new/x/.."])
def test_a_folders_name_does_not_make_a_file(tmp_path, name):
    with pytest.raises(IsADirectoryError, match="Names a folder"):
        save(MAZE, f"{tmp_path}/{name}", format="text")
    assert not os.listdir(tmp_path)


def save_as_another_user(folder):
    code = """
import os, mazecore
mazecore.dumps([[0, 1]], "csv"), __import__("shutil")
os.setgid(4321), os.setuid(4321)
try:
    mazecore.save([[0, 1]], "m.csv")
except OSError as error:
    print(error)
"""
    return run_python(code, cwd=folder)


@pytest.fixture
def folder():
    """Other users cannot reach pytest's own."""
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)


@needs_root
def test_the_owner_survives_where_it_can_and_no_group_gains(folder):
    (path := folder / "m.csv").touch()
    os.chown(path, 1234, 1235)
    folder.chmod(0o777)
    path.chmod(0o662)
    save([[0, 1]], path)
    assert (path.stat().st_uid, path.stat().st_gid) == (1234, 1235)
    save_as_another_user(folder)
    assert (path.stat().st_gid, stat.S_IMODE(path.stat().st_mode)) == (4321, 0o622)
    assert os.listdir(folder) == ["m.csv"]


@needs_root
def test_a_read_only_folder_is_named(folder):
    folder.chmod(0o755)
    (path := folder / "m.csv").write_text("earlier")
    path.chmod(0o666)
    assert f"denied in the folder {folder}" in save_as_another_user(folder)
    assert path.read_text() == "earlier"


def test_only_a_file_that_replaces_another_waits_for_the_disk(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_size))
    for _ in range(2):
        save([[0, 1]], tmp_path / "m.csv")
    assert synced == [4]
