import pytest

from mazecore import _native


@pytest.fixture(params=range(_native.lib.mc_best_cpu() + 1), ids=lambda cpu: f"cpu{cpu}")
def each_cpu(request, monkeypatch):
    """Runs the test on each CPU path that this machine has."""
    monkeypatch.setattr(_native, "cpu", request.param)
