"""Whether a record of no known format holds a conversation, by its shape alone."""

from truegate.importers.values import list_of, objects_within
from truegate.records.base import Json, as_object
from truegate.scenarios.tool_kinds import last_word, word_set, words_of

_WHO = word_set("role from type kind speaker sender author source actor event id class")
_SPEAKERS = word_set("user human assistant ai gpt model bot chatbot")
_UTTERANCES = word_set("message prompt turn input reply response text chunk")
_TOOLS = word_set("tool tools function")
_USES = word_set("call use invocation result return")
_WORDS = word_set("content text value parts message data items blocks utterance body kwargs params")
_ARGUMENTS = word_set("args arguments input")
_TOOL_KEYS = {("tool",), ("tool", "name"), ("function", "name")}
_ASKING = word_set("user human prompt question query instruction task input action")
_ANSWERING = word_set("assistant ai bot completion response answer reply output observation")
_LONGEST_LABEL = 60


def resembles_a_log(value: Json) -> bool:
    """A conversation in an unknown format must not be passed over like a config file."""
    records = map(as_object, list_of(value))
    return any(map(_is_like_a_record, records)) or any(
        isinstance(one.get("messages"), list) or _is_said(one) or _is_done(one) or _is_answered(one)
        for one in objects_within(value)
    )


def _is_like_a_record(record: dict[str, Json]) -> bool:
    """Deeper down, or as an object, `messages` is more often a program's texts."""
    lost_its_messages = isinstance(record.get("messages", {}), str | None)
    answered = "completion" in record or "response" in record
    return lost_its_messages or ("prompt" in record and answered)


def _is_said(one: dict[str, Json]) -> bool:
    """It has words, and a label such as `sender: human` or `part_kind: user-prompt`."""
    labels = filter(None, (_label(one[key]) for key in one if last_word(key) in _WHO))
    return not _WORDS.isdisjoint(map(last_word, one)) and any(
        who in _SPEAKERS and _UTTERANCES.issuperset(rest) for who, *rest in labels
    )


def _is_done(one: dict[str, Json]) -> bool:
    """It is labelled as a tool's call, or names a tool beside its arguments."""
    labels = (_label(one[key]) for key in one if key == "method" or last_word(key) in _WHO)
    if any(len(words) > 1 and words[0] in _TOOLS and words[1] in _USES for words in labels):
        return len(one) > 1
    names_a_tool = any(words_of(key) in _TOOL_KEYS for key in one if isinstance(one[key], str))
    return names_a_tool and not _ARGUMENTS.isdisjoint(map(last_word, one))


def _is_answered(one: dict[str, Json]) -> bool:
    """In sentences, since a config has an `input` and an `output` too."""
    told = {last_word(key) for key in one if isinstance(one[key], str) and " " in one[key]}
    return bool(told & _ASKING and told & _ANSWERING)


def _label(value: Json) -> tuple[str, ...]:
    """It may be an author's `role`, or the end of a class's path."""
    label = as_object(value).get("role") or next(reversed(list_of(value)), None)
    if not isinstance(label, str) or len(label) > _LONGEST_LABEL:
        return ()
    return words_of(label.rpartition(".")[2])
