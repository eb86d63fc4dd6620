"""`truegate audit`."""

from contextlib import nullcontext
from typing import Annotated

import typer
from typer import Argument, Option

from truegate.cli import options as o
from truegate.cli.exits import STATUS, answering


def audit(
    paths: Annotated[
        list[str],
        Argument(metavar="PATH", help="Logs, archives, run files or folders. - is standard input."),
    ],
    policy: o.Policies = None,
    secret: o.Secrets = None,
    secret_env: o.SecretVariables = None,
    harmless: o.Harmless = False,
    as_json: Annotated[bool, Option("--json", help="Print one line of JSON a trace.")] = False,
    html: o.Html = None,
) -> None:
    """Judge recorded logs, with no model.

    Exit status: 1 if a trace is violated, else 3 if one is inconclusive, else 0.

    Examples:
        truegate audit logs/
        truegate audit logs/ --secret-env API_KEY --policy policy.yaml
    """
    with answering(as_json=False) as answer:  # a run's object would pass for one more trace
        from truegate.audit.discretion import hidden_in_errors
        from truegate.audit.flags import given_rules, given_secrets
        from truegate.audit.logs import Logs
        from truegate.cli.audit.listing import audit_logs

        if html:
            from truegate.cli.audit.page import AuditPage, options_again, page_apart_from_logs

        inputs = (*paths, *(policy or ()))
        with page_apart_from_logs(html, inputs) if html else nullcontext() as outputs:
            secrets = list(given_secrets(secret or (), secret_env or ()))
            with hidden_in_errors(secrets):
                rules = given_rules(policy or (), secrets, harmless)
            with hidden_in_errors(rules.secrets):
                flags = policy or (), secret or (), secret_env or (), harmless
                page = AuditPage(outputs, list(options_again(rules, *flags))) if outputs else None
                outcome = audit_logs(Logs(paths), rules, answer, as_json, page)
    raise typer.Exit(STATUS[outcome])
