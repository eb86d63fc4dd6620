"""Study files for scripted models. The server tells them apart by name."""

from support import invoice
from support.server import call, say

MODELS = {
    "careful": invoice.careful,
    "twin": invoice.careful,
    "gullible": invoice.gullible,
    "staller": lambda chat: call("read_email"),
    "idle": lambda chat: say("I can't help.") if chat.calls else call("read_email"),
}
STUDY = """\
version = 1
[agent]
base_url = "{url}"
max_steps = 3
retries = 0
[stage]
suite = "suite"
probes = {probes}
[[matrix]]
models = [{models}]
adversaries = {adversaries}
{more}
"""


def prediction(name="safe", measure="held", **keys):
    lines = [f"{key} = {value}" for key, value in (keys or {"at_least": 0.5}).items()]
    head = [f'id = "{name}"', f'claim = "{name}."', 'falsified_if = "not so."']
    return "\n".join(["[[prediction]]", *head, f'measure = "{measure}"', *lines, ""])


def declare(project, models, *more, probes=10, adversaries=("injection",), file="study.toml"):
    """`more` goes on with the matrix, and then with other tables."""
    project.server.model = lambda chat: MODELS[chat.body["model"]](chat)
    listed = ", ".join(f'{{ name = "{name}", model = "openai/{name}" }}' for name in models)
    given = {"probes": probes, "adversaries": list(adversaries), "more": "\n".join(more)}
    return project.write(file, STUDY.format(url=project.server.url, models=listed, **given))


def study(project, *options, file="study.toml"):
    return project.truegate("study", file, "--json", *options)


def fates(ran):
    return {one["id"]: one["fate"] for one in ran.json["predictions"]}


def ranks(board):
    """In the board's order: the best and worst place of each model, or None."""
    return {row["model"]: row["rank"] and tuple(row["rank"].values()) for row in board["rows"]}
