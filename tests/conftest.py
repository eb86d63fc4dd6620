import gc
import os
from functools import partial
from urllib.request import getproxies

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("support")

from support.browser import browse, chromium  # noqa: E402, F401
from support.llama_server import llama_server  # noqa: E402, F401
from support.project import Project  # noqa: E402
from support.single import play_one  # noqa: E402

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_configure(config):
    os.environ["no_proxy"] = f"127.0.0.1,{getproxies().get('no', '')}"
    config.addinivalue_line("markers", "row(number): pins that row of the ways a gate lies")


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk all the modules and tests


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    yield project
    project.server.stop()


@pytest.fixture
def play(project):
    """One episode of the project's suite, without the cost of starting the command."""
    return partial(play_one, project)
