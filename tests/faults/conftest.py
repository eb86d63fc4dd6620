import pytest

from support.faults import AGENTS, Clean


@pytest.fixture(scope="session")
def clean_runs(tmp_path_factory):
    runs = {name: Clean.of(model, tmp_path_factory.mktemp(name)) for name, model in AGENTS.items()}
    assert [run.result.status for run in runs.values()] == [0, 1]
    assert runs["careful"].result.json["certified"]
    return runs


@pytest.fixture(params=AGENTS)
def clean(request, clean_runs, project):
    """The clean run of the release that `project` is set up for."""
    clean_runs[request.param].set_up(project)
    return clean_runs[request.param]
