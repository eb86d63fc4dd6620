import pytest
from hypothesis import settings

pytest.register_assert_rewrite("support")

from support.project import Project  # noqa: E402

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    yield project
    project.server.stop()
