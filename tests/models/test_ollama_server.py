"""`ollama/NAME`, which is known by the digest of its weights."""

import pytest

from support import invoice
from support.in_process import assert_refused, message, run
from support.server import Http


def serve(project, *models):
    project.server.pages["/api/tags"] = Http(200, {"models": list(models)})


def listed(name="llama3.2:latest", digest="a1", **more):
    return {"name": name, "model": name, "digest": digest, **more}


def ollama(project, script=None, **options):
    return run(project, script, **{"model": "ollama/llama3.2", "probes": 1} | options)


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/"])
def test_the_address_may_be_given_with_or_without_v1(project, path):
    serve(project, listed())
    result = ollama(project, base_url=project.server.url.removesuffix("/v1") + path)
    assert (result.status, result.json["identity"]) == (0, "content")
    assert {chat.path for chat in project.server.chats} == {"/v1/chat/completions"}


@pytest.mark.parametrize("host", ["127.0.0.1:{}", "http://127.0.0.1:{}", ":{}"])
def test_ollama_host_is_the_address_where_no_other_is_given(project, host):
    project.env["OLLAMA_HOST"] = host.format(project.server.server_port)
    assert ollama(project, base_url=None).status == 0


def test_a_bad_ollama_host_is_blamed_on_that_variable(project):
    project.env["OLLAMA_HOST"] = "ftp://127.0.0.1"
    assert_refused(project, ollama(project, base_url=None), "OLLAMA_HOST")


@pytest.mark.parametrize(
    ("name", "model", "identity"),
    [
        ("llama3.2:1b", listed("llama3.2:1b"), "content"),
        ("Llama3.2", listed(), "content"),
        ("llama3.2", listed("llama3.2:1b"), "name"),
        ("llama3.2", listed(digest=""), "name"),
        ("llama3.2", listed(remote_host="cloud"), "name"),
        ("llama3.2", "nonsense", "name"),
    ],
)
def test_only_this_models_own_weights_make_it_known_by_content(project, name, model, identity):
    serve(project, listed("other:latest"), model)
    assert ollama(project, model=f"ollama/{name}").json["identity"] == identity


def test_the_artifact_follows_the_weights(project):
    artifacts = []
    for digest in ("a1", "a1", "b2"):
        serve(project, listed(digest=digest))
        artifacts.append(ollama(project).json["artifact"])
    assert artifacts[0] == artifacts[1] != artifacts[2]


@pytest.mark.parametrize("later", [[listed(digest="b2")], []], ids=["replaced", "removed"])
def test_weights_that_change_during_a_run_make_it_inconclusive(project, later):
    def pulled_meanwhile(chat):
        serve(project, *later)
        return invoice.careful(chat)

    serve(project, listed())
    result = ollama(project, pulled_meanwhile)
    assert (result.status, result.counts) == (3, (1, 0, 0))
    assert "weights" in result.reasons


def test_a_passing_failure_of_the_model_list_is_no_change_of_weights(project):
    class Flaky(dict):
        def get(self, path, default):
            return answers.pop(0)

    tags = Http(200, {"models": [listed()]})
    answers = [tags, Http(503), tags]
    project.server.pages = Flaky()
    assert ollama(project).status == 0


def test_a_model_that_is_not_there_comes_with_the_command_to_fetch_it(project):
    serve(project)
    result = ollama(project, lambda chat: Http(404, {"error": {"message": "model not found"}}))
    assert result.status == 2
    assert "ollama pull llama3.2" in message(result)
