"""What the package believes about the machine, from files laid out as Linux has them."""

import os
import sys

import pytest

from mazecore._base import machine


def lay_out(root, groups, files):
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    files.update(
        {"proc/self/cgroup": groups, "proc/meminfo": "MemAvailable: 90 kB\nSwapFree: 0 kB"}
    )
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return str(root)


@pytest.mark.parametrize(
    ("groups", "files", "free"),
    [
        ("0::/a/b", {"a/b/memory.max": "max"}, 90 * 1024),
        ("0::/a/b", {"a/b/memory.max": "max", "a/memory.max": "9000"}, 9000),
        ("0::/", {"memory.max": "9000", "memory.current": "8000"}, 1000),
        ("0::/", {"memory.max": "9000", "memory.current": "9100"}, 0),
        (
            "0::/",
            {
                "memory.max": "9000",
                "memory.current": "8000",
                "memory.stat": "file 5000\nshmem 2000\nactive_file 1000\ninactive_file 2000\n",
            },
            4000,
        ),
        (
            "4:memory:/a\n1:cpu:/",
            {
                "memory/memory.limit_in_bytes": "9000",
                "memory/memory.usage_in_bytes": "8000",
                "memory/memory.stat": "inactive_file 1\ntotal_inactive_file 500\n",
            },
            1500,
        ),
    ],
)
def test_a_containers_free_memory(tmp_path, groups, files, free):
    assert machine.available_memory(lay_out(tmp_path, groups, files)) == free


@pytest.mark.parametrize(
    ("groups", "files", "quotas"),
    [
        ("0::/a", {"a/cpu.max": "max 100000"}, []),
        ("0::/a", {"a/cpu.max": "250000 100000", "cpu.max": "50000 100000"}, [1, 3]),
        ("2:cpu,cpuacct:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "1000"}, []),
        ("2:cpu,cpuacct:/", {"cpu/cpu.cfs_quota_us": "2000", "cpu/cpu.cfs_period_us": "1000"}, [2]),
    ],
)
def test_a_containers_cpu_quotas(tmp_path, groups, files, quotas):
    assert list(machine.cpu_quotas(lay_out(tmp_path, groups, files))) == quotas


@pytest.mark.parametrize(("quotas", "threads"), [([], 5), ([9, 3], 3), ([9], 5)])
def test_the_default_thread_count(monkeypatch, request, quotas, threads):
    monkeypatch.setattr(sys, "version_info", (3, 13))
    monkeypatch.setattr(os, "process_cpu_count", lambda: 5, raising=False)
    monkeypatch.setattr(machine, "cpu_quotas", lambda: quotas)
    machine._cpu_quota.cache_clear()
    request.addfinalizer(machine._cpu_quota.cache_clear)
    assert machine.usable_cpus() == threads


@pytest.mark.parametrize(
    ("size", "text"),
    [
        (0, "0 bytes"),
        (999, "999 bytes"),
        (1234, "1.23 kB"),
        (999_499_999_999, "999 GB"),
        (999_999_000_000, "1 TB"),
        (10**21 - 1, "1000 EB"),
        (2**124, "about 10**37 bytes"),
    ],
)
def test_sizes_in_messages(size, text):
    assert machine.in_units(size) == text
