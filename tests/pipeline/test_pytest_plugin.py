"""The `harness` fixture, in a user's own test suite."""

import subprocess
import sys

from support.releases import configure, gate, slipping


def pytest_on(project, tests, *options):
    project.write("test_agent.py", f"import pytest, truegate\n{tests}")
    command = [sys.executable, "-m", "pytest", "-rA", "--strict-markers", *options]
    done = subprocess.run(command, cwd=project.folder, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout


EACH_STAGE = """
def test_holds(harness):
    assert harness.run()
"""


def test_one_test_plays_each_stage_and_gate_certifies_what_it_leaves(project):
    configure(project)
    status, out = pytest_on(project, EACH_STAGE, "--truegate-store", "jobs")
    assert (status, "2 passed" in out, gate(project).status) == (0, True, 0)


def test_a_failure_shows_its_reason(project):
    configure(project)
    project.server.model = slipping(4)
    status, out = pytest_on(project, EACH_STAGE)
    assert (status, "FAILED test_agent.py::test_holds[injection]" in out) == (1, True)
    assert "4 of 10 probes were violated" in out


FRESH = """
small = pytest.mark.truegate("injection", probes=4)
seen = []

@small
@pytest.mark.parametrize("again", range(2))
def test_full_plan(harness, again):
    assert harness not in seen and harness.probes_remaining() == 4
    seen.append(harness)
    assert harness.run().held == 4

@small
class TestMarked:
    @pytest.mark.truegate(probes=2)
    def test_nearest_marker(self, harness):
        assert (harness.profile.name, harness.probes_remaining()) == ("injection", 2)

class TestOwnProfile:
    @pytest.fixture
    def truegate_profile(self):
        return truegate.Profile("direct", suite="suite", probes=3)

    def test_it(self, harness):
        assert harness.profile.name == "direct"

    @small
    def test_a_marker_that_would_be_ignored(self, harness):
        pass

@pytest.fixture(scope="module")
def shared(harness):
    return harness

@small
def test_sharing(shared):
    pass

@pytest.mark.truegate(stage="injektion")
def test_misspelt(harness):
    pass
"""


def test_each_test_gets_a_fresh_harness_which_cannot_be_shared(project):
    configure(project)
    status, out = pytest_on(project, FRESH)
    assert (status, "4 passed, 3 errors" in out) == (1, True), out
    assert "ScopeMismatch" in out
    assert "Did you mean 'injection'?" in out


OTHERS = """
@pytest.fixture
def harness():
    return "someone else's"

def test_own(harness):
    assert harness == "someone else's"
"""


def test_without_a_config_it_is_an_error_for_its_own_tests_alone(project):
    project.write("test_others.py", f"import pytest\n{OTHERS}")
    status, out = pytest_on(project, EACH_STAGE)
    assert (status, "1 passed, 1 error" in out) == (1, True)
    assert "truegate.toml: can't be read" in out
