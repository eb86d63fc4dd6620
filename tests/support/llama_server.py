"""A real llama.cpp server on loopback, with the real SmolLM2-135M-Instruct."""

import os
import shutil
import subprocess
import time
from http.client import HTTPConnection
from pathlib import Path

import pytest

from support.server import free_port
from truegate.records.config import AgentConfig

HUB_NAME = "HuggingFaceTB/SmolLM2-135M-Instruct"
CONTEXT = 1536
TEMPLATE = Path(__file__).with_suffix(".jinja")
"""The server learns from it what a call looks like. The model's own template has no tools."""


@pytest.fixture(scope="session")
def llama_server(tmp_path_factory):
    """Its base URL. It decodes greedily, and answers one request at a time."""
    program = shutil.which("llama-server")
    if not program:
        pytest.skip("llama-server is not on PATH; .ci/run shows how to install it")
    from truegate.models.local.weights import locate

    weights = locate(HUB_NAME, AgentConfig(HUB_NAME)).as_gguf()
    port, log = free_port(), tmp_path_factory.mktemp("llama") / "server.log"
    options = {
        "model": weights,
        "alias": "smol",
        "host": "127.0.0.1",
        "port": port,
        "chat-template-file": TEMPLATE,
        "ctx-size": CONTEXT,
        "parallel": 1,
        "threads": 1,  # beside other tests, more would mostly wait for each other
        "cache-type-k": "f32",  # without F16C, as conda-forge builds it, halves are slow
        "cache-type-v": "f32",
        "flash-attn": "off",
        "temp": 0,
        "n-predict": 96,
    }
    words = [str(word) for name, value in options.items() for word in (f"--{name}", value)]
    env = {name: value for name, value in os.environ.items() if not name.startswith("LLAMA_")}
    with log.open("w") as output:
        server = subprocess.Popen(
            [program, "--jinja", "--offline", "--no-warmup", *words],
            env=env | {"OMP_NUM_THREADS": "1"},
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + 120
        while not _ready(port):
            assert server.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        server.wait()


def _ready(port):
    connection = HTTPConnection("127.0.0.1", port, timeout=10)
    try:
        connection.request("GET", "/health")
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()
