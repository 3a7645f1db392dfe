"""Other libraries and other languages reach a maze without a copy."""

import ctypes
import gc
import importlib.util
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import mazecore

numpy = pytest.importorskip("numpy")
pytestmark = pytest.mark.skipif(
    sys.implementation.name != "cpython" or sys.platform == "emscripten", reason="needs CPython"
)
MAZE = mazecore.generate((21, 31), seed=1)
BATCH = mazecore.generate_batch(5, (9, 11), seed=1, solved=True)


@pytest.mark.skipif(numpy.lib.NumpyVersion(numpy.__version__) < "2.1.0", reason="the first DLPack")
@pytest.mark.parametrize(
    "array",
    [
        MAZE,
        BATCH.steps,
        BATCH.indices,
        BATCH.render(start="red"),
        mazecore.route_costs(MAZE, (0, 0), [(0, 2)]),
    ],
)
def test_dlpack_makes_no_copy(array):
    taken, wrapped = numpy.from_dlpack(array), numpy.asarray(array)
    assert (taken.tolist(), taken.dtype) == (array.tolist(), wrapped.dtype)
    assert numpy.shares_memory(taken, wrapped)
    assert taken.flags.writeable == (array is not MAZE)
    assert not numpy.shares_memory(numpy.from_dlpack(array, copy=True), wrapped)


def test_dlpack_holds_the_memory_for_as_long_as_it_is_used():
    memory = bytearray(4 * 21 * 31)
    with memoryview(memory).cast("i") as out:
        steps = mazecore.distances(MAZE, out=out)
    taken, unused = numpy.from_dlpack(steps), steps.__dlpack__()
    del steps
    with pytest.raises(BufferError):
        memory.clear()
    assert taken.tolist() == mazecore.distances(MAZE)
    del taken, unused
    gc.collect()
    memory.clear()


def test_dlpack_copies_what_it_cannot_lend():
    class FirstVersion:
        def __dlpack__(self, stream=None):
            return MAZE.__dlpack__()

        __dlpack_device__ = MAZE.__dlpack_device__

    packed = mazecore.generate((21, 31), seed=1, packed=True)
    for array in (FirstVersion(), packed):
        assert (taken := numpy.from_dlpack(array)).tolist() == MAZE.tolist()
        assert not numpy.shares_memory(taken, numpy.asarray(MAZE))
    with pytest.raises(BufferError, match="it is packed"):
        packed.__dlpack__(max_version=(1, 0), copy=False)


def test_numpy_views_a_batch_and_unpacks_bits():
    assert numpy.shares_memory(numpy.asarray(BATCH), numpy.asarray(BATCH.grids))
    packed = mazecore.generate_batch(5, (9, 11), seed=1, packed=True)
    assert numpy.asarray(packed).tolist() == numpy.asarray(BATCH).tolist() == BATCH.grids
    assert numpy.asarray(packed[1]).tolist() == BATCH[1].tolist()
    assert numpy.packbits(BATCH, axis=-1).tolist() == packed.grids


def test_bytes_polars_and_pygame():
    assert bytes(MAZE) == numpy.asarray(MAZE).tobytes()
    assert pytest.importorskip("polars").Series(BATCH.steps).to_list() == BATCH.steps.tolist()
    surfarray = pytest.importorskip("pygame.surfarray")
    assert surfarray.array2d(surfarray.make_surface(MAZE)).tolist() == MAZE.tolist()


def test_the_library_exports_each_function_of_the_header():
    header = Path(mazecore.get_include(), "mazecore.h").read_text("utf-8")
    library = ctypes.CDLL(mazecore.get_library())
    names = re.findall(r"(?m)^MC_API .*?(mc_\w+)\(", header)
    assert len(names) > 15
    assert [name for name in names if not hasattr(library, name)] == []
    assert not hasattr(library, "mc_run_route")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("cc"), reason="links as Linux does")
def test_a_c_extension_links_to_the_installed_library(tmp_path):
    target = subprocess.run(["cc", "-print-multiarch"], capture_output=True, text=True).stdout
    if target.strip() not in ("", sysconfig.get_config_var("MULTIARCH")):
        pytest.skip("cc builds for another kind of machine")
    source, built = Path(__file__).with_name("extension.c"), tmp_path / "extension.so"
    folders = f"-I{mazecore.get_include()}", f"-I{sysconfig.get_path('include')}"
    command = "cc", "-shared", "-fPIC", *folders, source, mazecore.get_library(), "-o", built
    subprocess.run(command, check=True)
    module = importlib.util.module_from_spec(
        importlib.util.spec_from_file_location("extension", built)
    )
    maze = mazecore.generate(cells=50, seed=7)
    assert module.solved_maze(7) == (bytes(maze), mazecore.solve(maze).steps)
