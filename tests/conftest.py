import pytest

from mazecore._native import call


@pytest.fixture(params=sorted({0, call.lib.mc_best_cpu()}), ids=lambda cpu: f"cpu{cpu}")
def each_cpu(request, monkeypatch):
    """Runs the test on each CPU path that this machine has."""
    monkeypatch.setattr(call, "_cpu", request.param)
