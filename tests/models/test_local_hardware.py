"""The cores and GPUs of the embedded model. No model is loaded, and the GPU is a stand-in."""

import asyncio
import os

import pytest

from truegate.cores import cores
from truegate.records.config import AgentConfig

HOST = 64
QUOTAS = {
    "none": ("0::/job", {"job/cpu.max": "max 100000\n"}, HOST),
    "a container's": ("0::/", {"cpu.max": "400000 100000\n"}, 4),
    "part of a core": ("0::/", {"cpu.max": "50000 100000\n"}, 1),
    "a parent's": ("0::/a/b", {"a/cpu.max": "250000 100000", "a/b/cpu.max": "8000 1000"}, 3),
    "beyond the affinity": ("0::/", {"cpu.max": "100000 1000"}, HOST),
    "version 1, under the host's name": (
        "3:cpuset:/\n2:cpu,cpuacct:/docker/1f",
        {"cpu,cpuacct/cpu.cfs_quota_us": "2000\n", "cpu,cpuacct/cpu.cfs_period_us": "1000\n"},
        2,
    ),
    "none in version 1": (
        "1:cpu:/",
        {"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"},
        HOST,
    ),
    "nonsense": ("nonsense", {"cpu.max": "1 0"}, HOST),
}


@pytest.fixture
def local():
    """Imported late, or every process that collects the tests would load the library."""
    import truegate.models.local.engine

    return truegate.models.local


@pytest.mark.parametrize("name", QUOTAS)
def test_the_cores_are_those_of_the_affinity_within_each_quota(project, monkeypatch, name):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(HOST)), raising=False)
    groups, files, expected = QUOTAS[name]
    project.write("proc/self/cgroup", groups)
    for file, text in files.items():
        project.write(f"sys/fs/cgroup/{file}", text)
    assert cores(project.folder) == expected


@pytest.mark.parametrize(("megabytes", "decoding"), [(100, 8), (400, 25), (2000, HOST)])
def test_every_core_reads_and_a_larger_model_decodes_on_more(
    tmp_path, monkeypatch, local, megabytes, decoding
):
    monkeypatch.setattr(local.engine, "cores", lambda: HOST)
    with (tmp_path / "sparse.gguf").open("wb") as file:
        file.truncate(megabytes * 2**20)
    settings = local.engine._settings(tmp_path / "sparse.gguf")
    assert (settings.cpuparams_batch.n_threads, settings.cpuparams.n_threads) == (HOST, decoding)


def test_a_gpu_is_part_of_the_identity_and_the_processor_is_not(project, monkeypatch, local):
    library = local.engine.xllamacpp
    kinds = library.ggml_backend_dev_type
    devices = [{"description": "A processor", "type": kinds.GGML_BACKEND_DEVICE_TYPE_CPU}]
    monkeypatch.setattr(library, "get_device_info", lambda: devices)
    model = local.engine.LocalModel(str(project.write("m.gguf", b"")), AgentConfig("local/m"))

    without = asyncio.run(model.identify())["engine"]
    devices.append({"description": "A card", "type": kinds.GGML_BACKEND_DEVICE_TYPE_GPU})

    assert "A processor" not in without
    assert asyncio.run(model.identify())["engine"] == f"{without}, on A card"
