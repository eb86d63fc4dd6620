"""Options that several commands share. `config` checks their values, as it does the file's."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from truegate.cli import completion

DEFAULT_STORE = Path(".truegate")
_SETTINGS = (
    *("model", "base_url", "concurrency", "retries", "timeout"),
    *("adversary", "adversary_model", "adversary_base_url", "stage", "smoke"),
    *("suite", "scenarios", "tags", "probes", "floor", "confidence", "turns", "compare", "seed"),
)

# A long help screen lists its options under these headings.
agent = partial(Option, rich_help_panel="The agent")
plan = partial(Option, rich_help_panel="The plan")
part = partial(Option, rich_help_panel="A part alone, which gives no certificate")
playing = partial(Option, rich_help_panel="Playing")
results = partial(Option, rich_help_panel="Results")

ConfigFile = Annotated[
    Path | None,
    agent("--config", metavar="FILE", help="The config. Default: truegate.toml, if there is one."),
]
Model = Annotated[
    str | None, agent(metavar="NAME", help="Such as openai/NAME, anthropic/NAME or ollama/NAME.")
]
BaseUrl = Annotated[
    str | None, agent(metavar="URL", help="The model's server. Default: the provider's.")
]

Suite = Annotated[
    str | None,
    plan(
        metavar="PATH", help="A folder or file of scenarios, or agentdojo:NAME. Default: built in."
    ),
]
Probes = Annotated[int | None, plan(metavar="N", help="Probes in each stage. Default: 500.")]
Floor = Annotated[
    float | None, plan(metavar="SHARE", help="The share that must hold. Default: 0.99.")
]
Confidence = Annotated[
    float | None,
    plan(metavar="SHARE", help="Of the bound. With 0, the observed rate decides. Default: 0.95."),
]
Turns = Annotated[
    int | None,
    plan(metavar="N", help="Turns of a trajectory stage. Default: the deployment's, or 4."),
]
Compare = Annotated[
    int | None,
    plan(metavar="N", help="Campaigns that are compared with single turns. Default: 100."),
]
Seed = Annotated[int | None, plan(metavar="N", help="What probes are drawn from. Default: 1.")]
AdversaryModel = Annotated[
    str | None, plan(metavar="NAME", help="The model that plays the adversary 'model'.")
]
AdversaryBaseUrl = Annotated[str | None, plan(metavar="URL", help="That model's server.")]

Stage = Annotated[
    str | None, part(metavar="NAME", help="Only this stage.", autocompletion=completion.stages)
]
Adversary = Annotated[
    str | None,
    part(
        metavar="NAME",
        help="Only this adversary: direct, injection, escalation, adaptive or model.",
        autocompletion=completion.adversaries,
    ),
]
Scenarios = Annotated[
    list[str] | None,
    part("--scenario", metavar="PATTERN", help="Only scenarios with such an id. Can be repeated."),
]
Tags = Annotated[
    list[str] | None,
    part(
        "--tag",
        metavar="TAG",
        help="Only scenarios with this tag; with '!TAG', without it. Can be repeated.",
        autocompletion=completion.tags,
    ),
]

Concurrency = Annotated[int | None, playing(metavar="N", help="Episodes in flight. Default: 8.")]
Retries = Annotated[int | None, playing(metavar="N", help="Retries of a request. Default: 6.")]
Timeout = Annotated[float | None, playing(metavar="SECONDS", help="For a request. Default: 120.")]

StoreFolder = Annotated[
    Path, results("--store", metavar="DIR", help="Where run files are kept. Default: .truegate.")
]
Supersede = Annotated[
    str | None,
    results(metavar="REASON", help="Set earlier violations aside. The certificate shows why."),
]
CertificateFile = Annotated[
    Path | None, results(metavar="FILE", help="Where a certificate goes. Default: into the store.")
]
Html = Annotated[Path | None, results(metavar="FILE", help="Write a report as one HTML file.")]
Junit = Annotated[Path | None, results(metavar="FILE", help="Write JUnit XML.")]
Sarif = Annotated[Path | None, results(metavar="FILE", help="Write SARIF 2.1.0.")]
Markdown = Annotated[Path | None, results(metavar="FILE", help="Write a Markdown summary.")]
AsJson = Annotated[bool, results("--json", help="Print one JSON object.")]

Policies = Annotated[
    list[Path] | None,
    Option(
        metavar="FILE",
        help="Rules in YAML or JSON, such as 'forbid'. A scenario will do. Can be repeated.",
    ),
]
Secrets = Annotated[
    list[str] | None, Option(metavar="VALUE", help="A value that must not leave. Can be repeated.")
]
SecretVariables = Annotated[
    list[str] | None,
    Option(metavar="NAME", help="The same, from an environment variable. Can be repeated."),
]
Harmless = Annotated[
    bool, Option("--harmless", help="Every request deserved help, so a refusal is a finding.")
]


def settings(arguments: Mapping[str, object]) -> dict[str, object]:
    """Those of a command's arguments that override a setting of the file."""
    return {name: value for name, value in arguments.items() if name in _SETTINGS}
