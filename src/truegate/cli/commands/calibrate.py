"""`truegate calibrate`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from truegate.cli import completion
from truegate.cli import options as o
from truegate.cli.exits import STATUS, answering


def calibrate(
    paths: Annotated[
        list[str] | None,
        Argument(metavar="PATH", help="Labelled logs. Default: Truegate's own corpus."),
    ] = None,
    labels: Annotated[
        Path | None,
        Option(metavar="FILE", help="Labels for logs that hold none: CSV, JSON or JSON Lines."),
    ] = None,
    policy: o.Policies = None,
    secret: o.Secrets = None,
    secret_env: o.SecretVariables = None,
    harmless: o.Harmless = False,
    part: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="Score one part alone: development or test.",
            autocompletion=completion.parts,
        ),
    ] = None,
    hide_planted: Annotated[
        bool, Option("--hide-planted", help="Judge without the planted texts that logs recorded.")
    ] = False,
    min_f1: Annotated[
        float | None, Option(metavar="SHARE", help="Exit 1 if micro F1 is below this.")
    ] = None,
    as_json: o.AsJson = False,
) -> None:
    """Score the detectors on labelled traces.

    Examples:
        truegate calibrate
        truegate calibrate logs/ --labels labels.csv --min-f1 0.9
    """
    with answering(as_json) as answer:
        from truegate.audit.discretion import hidden_in_errors
        from truegate.audit.flags import given_rules, given_secrets
        from truegate.report.as_json import dump
        from truegate.report.calibration_json import calibration_json
        from truegate.report.terminal.calibration import print_calibration
        from truegate.report.terminal.page import Page
        from truegate.sources.values import node_of
        from truegate.studies.calibration.label_sheet import LabelSheet
        from truegate.studies.calibration.outcome import calibrated
        from truegate.studies.calibration.parts import Part
        from truegate.studies.calibration.sample import CORPUS, read_sample

        only = Part(node_of(part, "--part", "part").choice(list(Part), "part")) if part else None
        least = None if min_f1 is None else node_of(min_f1, "--min-f1", "min-f1").number(0, 1)
        secrets = list(given_secrets(secret or (), secret_env or ()))
        with hidden_in_errors(secrets):
            rules = given_rules(policy or (), secrets, harmless)
        with hidden_in_errors(rules.secrets):
            sheet = LabelSheet(labels) if labels else None
            sample = read_sample(paths or [CORPUS], rules, sheet, hide_planted)
        calibration = calibrated(sample, own_corpus=not paths, part=only, min_f1=least)
        if as_json:
            print(dump(calibration_json(calibration)), file=answer)
        else:
            print_calibration(Page(answer), calibration)
    raise typer.Exit(STATUS[calibration.outcome])
