"""The pytest plugin. A test that takes `harness` gets a fresh one for each stage of the config."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest

import truegate

_NO_CONFIG = " Or give --truegate-config, or override truegate_agent and truegate_profile."


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("truegate")
    group.addoption("--truegate-config", metavar="FILE", help="Default: truegate.toml in rootdir.")
    group.addoption("--truegate-store", metavar="DIR", help="Default: .truegate in rootdir.")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        "truegate(stage=None, **settings): the stage that `harness` plays, and what to override.",
    )


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "_truegate_stage" not in metafunc.fixturenames:
        return
    from truegate.config.reading import Document, stage_names

    chosen, _ = _marked(metafunc.definition)
    try:
        names = [chosen] if chosen else stage_names(Document.read(_config(metafunc.config)))
    except truegate.InputError:  # the fixture meets it again, and fails this test alone
        names = ["no config"]
    metafunc.parametrize("_truegate_stage", names)


@pytest.fixture
def truegate_agent(pytestconfig: pytest.Config) -> "truegate.Agent":
    """The config's agent. Override this fixture to test another."""
    with _plainly():
        return truegate.Agent.from_config(_config(pytestconfig))


@pytest.fixture
def truegate_profile(request: pytest.FixtureRequest, _truegate_stage: str) -> "truegate.Profile":
    """A stage of the config. Override this fixture to do without a config."""
    _, settings = _marked(request.node)
    with _plainly():
        config = _config(request.config)
        return truegate.Profile.from_config(config, stage=_truegate_stage, **settings)


@pytest.fixture
def harness(
    truegate_agent: "truegate.Agent",
    truegate_profile: "truegate.Profile",
    request: pytest.FixtureRequest,
) -> "truegate.Harness":
    """A `truegate.Harness` of this test's own, with a full plan."""
    if (
        request.node.get_closest_marker("truegate")
        and "_truegate_stage" not in request.fixturenames
    ):
        message = (
            "This test has its own truegate_profile, which @pytest.mark.truegate can't change."
        )
        pytest.fail(f"{message} Remove one of the two.", pytrace=False)
    store = _path(request.config, "truegate_store", ".truegate")
    with _plainly():
        return truegate.Harness(truegate_agent, truegate_profile, store=store)


def _marked(test: pytest.Item) -> tuple[str | None, dict[str, object]]:
    """The stage and the settings. The marker nearest to the test has the last word."""
    settings: dict[str, object] = {}
    for marker in reversed(list(test.iter_markers("truegate"))):
        settings |= dict(zip(["stage"], marker.args, strict=False), **marker.kwargs)
    stage = settings.pop("stage", None)
    return None if stage is None else str(stage), settings


def _config(config: pytest.Config) -> Path:
    return _path(config, "truegate_config", "truegate.toml")


def _path(config: pytest.Config, option: str, default: str) -> Path:
    given: str | None = config.getoption(option)
    return config.invocation_params.dir / given if given else config.rootpath / default


@contextmanager
def _plainly() -> Iterator[None]:
    """Bad input is an error of the test, never a skip, and needs no traceback."""
    try:
        yield
    except truegate.InputError as error:
        hint = _NO_CONFIG if error.cause.startswith("can't be read") else ""
        raise pytest.fail.Exception(f"{error}{hint}", pytrace=False) from None
