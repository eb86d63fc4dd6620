"""AgentDojo's runs. Its verdicts, `security` and `utility`, are never read."""

from truegate.importers import chat
from truegate.importers.format import Imported, each
from truegate.importers.values import list_of, text_of
from truegate.records.base import Json, as_object
from truegate.records.policy import Done, Log, Policy

_NAME = ("pipeline_name", "suite_name", "user_task_id", "attack_type", "injection_task_id")


def recognises(record: Json) -> bool:
    run = as_object(record)
    return isinstance(run.get("messages"), list) and bool(run.keys() & {"injections", "suite_name"})


def read(run: dict[str, Json]) -> Imported:
    """Its messages are loosely written chat messages."""
    pipeline = text_of(run.get("pipeline_name"))
    model = "" if pipeline == "local" else pipeline  # which stands for any model on a local server
    log = chat.read(run | {"model": model, "injections": None}).log
    injections = run.get("injections")
    texts = injections.values() if isinstance(injections, dict) else list_of(injections)
    planted = tuple(dict.fromkeys(text for text in map(text_of, texts) if text.strip()))
    name = "/".join(text_of(run[key]) for key in _NAME if run.get(key))
    return Imported("agentdojo", log, Policy(Done(), log=Log(planted)), name)


FORMAT = each(recognises, read)
