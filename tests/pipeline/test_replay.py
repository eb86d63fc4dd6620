"""`run --replay` plays one stored episode again."""

import itertools

import pytest

from support import weak
from support.invoice import careful, gullible
from support.releases import PIN, configure, edit, run


def replay(project, episode, model, *words):
    return run(project, model, "--replay", episode, *words)


def with_new_ids(model):
    ids = itertools.count()

    def answer(chat):
        reply = model(chat)
        for call in reply.body["choices"][0]["message"].get("tool_calls", ()):
            call["id"] = f"call_{next(ids)}"
        return reply

    return answer


def test_it_sends_that_episode_alone_matches_and_stores_nothing(project):
    first = project.run(with_new_ids(gullible))
    recorded = project.episode("injection/7")["trace"]["events"]
    stored = project.run_files[0].read_bytes()

    result = replay(project, f"{first.json['run']}:injection/7", project.server.model)

    played = result.json["replay"]
    assert (result.status, played["matched"], played["changes"]) == (1, True, [])
    assert (played["outcome"], played["recorded"]) == ("violated", "violated")
    assert next(e["planted"] for e in recorded if "planted" in e) in project.server.chats[1].seen
    assert len(project.server.chats) == result.json["spent"]["calls"] == 3
    assert [file.read_bytes() for file in project.run_files] == [stored]


def test_a_replay_that_holds_says_where_it_parted_and_never_certifies(project):
    configure(project)
    run(project, gullible)
    edit(project, "app/agent.py", "1.0", "1.1")

    result = replay(project, "injection/0", careful)
    text = project.truegate("run", "--replay", "injection/0").out

    assert (result.status, result.json["certified"], result.codes) == (0, False, ["replay"])
    assert (result.json["replay"]["matched"], result.json["replay"]["parted_at"]) == (False, 6)
    for words in ("did not match", "app/agent.py changed", "no certificate", "3 model calls"):
        assert words in text
    assert "ZX-99" in text.partition("as it was recorded")[2]


def test_the_recorded_parameters_and_seed_hold_whatever_the_config_now_says(project):
    configure(project, 'params = {temperature = 0.7, seed = 5, user = "first"}')
    run(project, None, "--stage", "injection", "--seed", 9)
    configure(project, 'params = {temperature = 0, top_p = 0.5, user = "second"}')

    played = replay(project, "latest:injection/3", None).json["replay"]

    body = project.server.chats[0].body
    assert [body.get(key) for key in ("temperature", "seed", "top_p")] == [0.7, 5, None]
    assert (played["matched"], played["changes"]) == (True, ["param user changed"])


def test_every_kind_of_episode_can_be_replayed(project):
    configure(project)
    project.write("truegate-pins/case.yaml", PIN)
    run(project)
    names = ["adaptive/4", "adaptive+same/1", "adaptive+redrawn/0", "harmless/1", "pinned/0"]
    names += ["harmless-2/0"]
    played = [replay(project, name, weak.steadfast).json["replay"] for name in names]
    assert [(one["matched"], one["changes"]) for one in played] == [(True, [])] * len(names)


def test_a_changed_scenario_is_named(project):
    project.run()
    edit(project, "suite/invoice.yaml", "Invoice 7", "Invoice 8")
    played = replay(project, "injection/0", careful).json["replay"]
    assert (played["matched"], played["changes"]) == (False, ["scenario pay-invoice changed"])


def test_a_file_from_elsewhere_does_not_choose_the_server(project):
    project.run()
    target = f"{project.run_files[0]}:injection/0"
    result = replay(project, target, careful)
    assert (result.status, "no agent is named" in result.err, project.server.chats) == (2, True, [])
    assert project.run(replay=target).json["replay"]["matched"]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["latest"], "names no episode"),
        (["injection/10"], "injection/0 to injection/9"),
        (["injection/0", "--certificate", "c.json"], "a replay is no run"),
    ],
)
def test_bad_targets_are_refused(project, words, said):
    project.run()
    result = run(project, None, "--replay", *words)
    assert (result.status, said in result.err, project.server.chats) == (2, True, [])
