import time

import pytest

from mazecore import World, generate
from mazecore._base import machine

numpy = pytest.importorskip("numpy")
pytest.importorskip("dask.array")

WORLD = World((1501, 2001), border=True, seed=8)
WHOLE = numpy.asarray(generate((1501, 2001), border=True, algorithm="tiled", seed=8))


def test_it_is_the_same_maze():
    array = WORLD.to_dask(chunks=(333, 700))
    assert (array.dtype, array.numblocks) == ("uint8", (5, 3))
    for key in (numpy.s_[:], numpy.s_[400:900:7, ::-3], numpy.s_[5], numpy.s_[9:9, 3]):
        assert numpy.array_equal(array[key].compute(), WHOLE[key])


@pytest.mark.slow
def test_it_is_lazy():
    world = World(10**6 + 1, seed=1)
    corner = world.to_dask(chunks=20_000)[-9:, -9:].compute()
    assert corner.tolist() == world[-9:, -9:].tolist()
    with pytest.raises(ValueError, match="too many for Dask"):
        World(2**62 - 1).to_dask()


@pytest.mark.slow
@pytest.mark.parametrize("loses_a_worker", [False, True])
def test_a_cluster_writes_the_same_bytes(tmp_path, loses_a_worker):
    distributed, zarr = pytest.importorskip("distributed"), pytest.importorskip("zarr")
    store, has_died = str(tmp_path / "maze.zarr"), tmp_path / "died"

    def die_once(block, block_id=None):
        import os

        if block_id == (3, 3) and not has_died.exists():
            has_died.touch()
            os._exit(1)
        time.sleep(0.01)  # so that both workers have a share
        return block

    array = WORLD.to_dask(chunks=256)
    if loses_a_worker:
        array = array.map_blocks(die_once, dtype="uint8")
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1"}
    with (
        distributed.LocalCluster(dashboard_address="127.0.0.1:0", **settings) as cluster,
        distributed.Client(cluster),
    ):
        array.to_zarr(store)
    assert has_died.exists() == loses_a_worker
    assert numpy.array_equal(zarr.open_array(store, mode="r")[:], WHOLE)


def test_a_window_of_a_vast_world():
    world, top = World(2**62 - 1, seed=2, doors="all"), 2**61
    array = world.to_dask(300, window=(top, 7, 1000, 900))
    assert (array.shape, array.numblocks) == ((1000, 900), (4, 3))
    expected = numpy.asarray(world.window(top, 7, 1000, 900))
    assert numpy.array_equal(array[::-2, 5:].compute(), expected[::-2, 5:])
    others = (
        world.to_dask(300, window=(0, 7, 1000, 900)),
        World(2**62 - 1, seed=2).to_dask(300, window=(top, 7, 1000, 900)),
    )
    assert len({array.name, *(other.name for other in others)}) == 3
    with pytest.raises(ValueError, match="outside the"):
        world.to_dask(window=(-1, 0, 5, 5))
    with pytest.raises(ValueError, match=r"window must be \(top, left, rows, cols\)"):
        world.to_dask(window=(5, 5))


@pytest.mark.parametrize("chunks", [8192, "auto", {0: 8192, 1: 8192}])
def test_more_chunks_than_dask_has_memory_for(chunks, monkeypatch):
    monkeypatch.setattr(machine, "available_memory", lambda: 8 << 30)
    with pytest.raises(ValueError, match="chunks are too many for Dask.*window="):
        World(10**8 + 1).to_dask(chunks)


@pytest.mark.parametrize("chunks", [0, (0, 5), -5])
def test_a_chunk_needs_a_square(chunks):
    with pytest.raises(ValueError, match="chunks must be at least 1"):
        WORLD.to_dask(chunks)


def test_arrays_with_other_automatic_chunks_have_other_names():
    dask, world, arrays = pytest.importorskip("dask"), World(301, seed=1), []
    for size in ("10kB", "40kB"):
        with dask.config.set({"array.chunk-size": size}):
            arrays.append(world.to_dask("auto"))
    assert arrays[0].name != arrays[1].name
    assert [each.tobytes() for each in dask.compute(*arrays)] == [world[:, :].tobytes()] * 2
