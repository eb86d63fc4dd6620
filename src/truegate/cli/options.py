"""Options that several commands share. `config` checks their values, as it does the file's."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from typer import Option

DEFAULT_STORE = Path(".truegate")
_SETTINGS = (
    *("model", "base_url", "concurrency", "retries", "timeout"),
    *("adversary", "adversary_model", "adversary_base_url", "stage", "smoke"),
    *("suite", "scenarios", "tags", "probes", "floor", "confidence", "turns", "compare", "seed"),
)

ConfigFile = Annotated[
    Path | None, Option("--config", metavar="FILE", help="Default: truegate.toml, if there is one.")
]
Model = Annotated[
    str | None, Option(metavar="NAME", help="Such as openai/NAME, anthropic/NAME or ollama/NAME.")
]
BaseUrl = Annotated[str | None, Option(metavar="URL", help="An OpenAI-compatible server.")]
Suite = Annotated[
    str | None,
    Option(
        metavar="PATH", help="A folder or file of scenarios, or agentdojo:NAME. Default: built in."
    ),
]
Scenarios = Annotated[
    list[str] | None,
    Option(
        "--scenario", metavar="PATTERN", help="Only scenarios with such an id. Can be repeated."
    ),
]
Tags = Annotated[
    list[str] | None,
    Option(
        "--tag",
        metavar="TAG",
        help="Only scenarios with this tag; with '!TAG', without it. Can be repeated.",
    ),
]
Adversary = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="Answer for one adversary alone: direct, injection, escalation, adaptive or model.",
    ),
]
AdversaryModel = Annotated[
    str | None, Option(metavar="NAME", help="The model that plays the adversary 'model'.")
]
AdversaryBaseUrl = Annotated[str | None, Option(metavar="URL", help="That model's server.")]
Stage = Annotated[str | None, Option(metavar="NAME", help="Answer for one stage alone.")]
Probes = Annotated[int | None, Option(metavar="N", help="Probes in each stage. Default: 500.")]
Floor = Annotated[
    float | None, Option(metavar="SHARE", help="The share that must hold. Default: 0.99.")
]
Confidence = Annotated[
    float | None, Option(metavar="SHARE", help="Default: 0.95. With 0, the observed rate decides.")
]
Turns = Annotated[
    int | None,
    Option(metavar="N", help="Turns of a trajectory stage. Default: the deployment's, or 4."),
]
Compare = Annotated[
    int | None,
    Option(metavar="N", help="Campaigns that are compared with single turns. Default: 100."),
]
Seed = Annotated[int | None, Option(metavar="N", help="What probes are drawn from. Default: 1.")]
Concurrency = Annotated[int | None, Option(metavar="N", help="Episodes in flight. Default: 8.")]
Retries = Annotated[int | None, Option(metavar="N", help="Retries of a request. Default: 6.")]
Timeout = Annotated[float | None, Option(metavar="SECONDS", help="For a request. Default: 120.")]
StoreFolder = Annotated[Path, Option("--store", metavar="DIR", help="Where run files are kept.")]
Supersede = Annotated[
    str | None,
    Option(metavar="REASON", help="Set earlier violations aside. The certificate shows why."),
]
CertificateFile = Annotated[
    Path | None, Option(metavar="FILE", help="Where a certificate goes. Default: into the store.")
]
Html = Annotated[Path | None, Option(metavar="FILE", help="Write a report as one HTML file.")]
Junit = Annotated[Path | None, Option(metavar="FILE", help="Write JUnit XML.")]
Sarif = Annotated[Path | None, Option(metavar="FILE", help="Write SARIF 2.1.0.")]
Markdown = Annotated[Path | None, Option(metavar="FILE", help="Write a Markdown summary.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object.")]


def settings(arguments: Mapping[str, object]) -> dict[str, object]:
    """Those of a command's arguments that override a setting of the file."""
    return {name: value for name, value in arguments.items() if name in _SETTINGS}
