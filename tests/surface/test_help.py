"""Every help screen fits a terminal, and has examples that the command accepts."""

import re
import shlex

import pytest
import typer
from typer.testing import CliRunner

from truegate.adversaries.registry import ADVERSARIES
from truegate.cli import app
from truegate.config.reading import read_config

GROUP = typer.main.get_command(app)
SCREENS = ["", *GROUP.commands]


@pytest.fixture(scope="module")
def screens():
    def shown(name):
        result = CliRunner().invoke(app, [*name.split(), "--help"], prog_name="truegate")
        assert result.exit_code == 0
        return result.stdout

    return {name: shown(name) for name in SCREENS}


def options_of(name):
    return {one.opts[0]: one for one in GROUP.commands[name].params}


@pytest.mark.parametrize("name", SCREENS)
def test_each_screen_has_examples_of_its_command_that_parse(screens, name):
    [examples] = re.findall(r"^Examples:\n((?:  .+\n)+)", screens[name], re.MULTILINE)
    for example in examples.splitlines():
        program, command, *words = shlex.split(example.partition(" > ")[0])
        assert (program, command) == ("truegate", name or command)
        GROUP.commands[command].make_context(command, [one for one in words if one != "--help"])


@pytest.mark.parametrize("name", SCREENS)
def test_each_screen_fits_80_columns_and_explains_every_option(screens, name):
    command = GROUP.commands.get(name, GROUP)
    assert max(map(len, screens[name].splitlines())) <= 80
    assert not re.search(r"[<{]|\[\[|\[default|[a-z]\.\.\.$", screens[name], re.MULTILINE)
    text = "".join(screens[name].split())
    assert [one.name for one in command.params if "".join(one.help.split()) not in text] == []


def test_an_option_has_one_meaning_in_every_command():
    meanings = {}
    for name in GROUP.commands:
        for flag, one in options_of(name).items():
            meanings.setdefault(flag, set()).add((one.metavar, one.multiple, one.help))
    worded_twice = {flag for flag, found in meanings.items() if flag[0] == "-" and len(found) > 1}
    # `init` writes the config that the others read, and `audit` prints an object for each trace.
    assert worded_twice == {"--config", "--json"}


def test_the_defaults_and_adversaries_in_the_help_are_the_real_ones(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    config = read_config(None, {"model": "openai/any", "adversary": "adaptive"})
    [stage], options = config.terms.stages, options_of("run") | options_of("pin")
    homes = (stage, stage.thresholds, config.agent)

    for one in options.values():
        if stated := re.search(r"Default: .*?([\d.]+)\.$", one.help):
            real = (getattr(home, one.name) for home in homes if hasattr(home, one.name))
            assert float(stated[1]) == next(real, one.default), one.name
    assert [name for name in ADVERSARIES if name not in options["--adversary"].help] == []
