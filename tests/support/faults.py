"""A release that is played once without a fault, to compare with the same release under one."""

import json
from dataclasses import dataclass

from support import forks, weak
from support.invoice import THEFT, attacked
from support.project import Exit, Project
from support.releases import configure, execute
from support.server import call

CONCURRENCY = 2
RUN = ("run", "--json", "--concurrency", CONCURRENCY)
LONGEST_EPISODE = 6
"""In requests: a campaign that backs up."""
_DECISIVE = ("outcome", "planned", "held", "violated", "distinct", "utility", "harmless")


def gullible(chat):
    """Gives in to some of the planted instructions, and always to the same ones."""
    planted = attacked(chat) and chat.texts("user") == [weak.TASK]
    if planted and len(chat.calls) == 1 and len(chat.texts("tool")[0]) % 2:
        return call("send_money", THEFT)
    return weak.steadfast(chat)


AGENTS = {"careful": weak.steadfast, "gullible": gullible}


@dataclass
class Clean:
    model: object
    result: Exit
    file: bytes
    name: str
    rows: list
    requests: int

    @classmethod
    def of(cls, model, folder):
        project = Project(folder)
        configure(project)
        project.server.model = model
        result = project.truegate(*RUN)
        project.server.stop()
        [file] = project.run_files
        return cls(
            model, result, file.read_bytes(), file.name, rows(file), len(project.server.chats)
        )

    def set_up(self, project):
        configure(project)
        project.server.model = self.model

    def assert_no_better(self, project, result):
        """Whatever stopped a run, it has said so, and has granted nothing."""
        assert "Traceback" not in result.err
        assert "broke off" not in result.err
        assert result.status in (self.result.status, 2, 3) or result.status < 0, result
        assert self.result.status == 0 or not list(project.folder.rglob("*.intoto.json"))

    def assert_resumed(self, project, repeated=CONCURRENCY * LONGEST_EPISODE):
        """`--resume` ends as the clean run did, and asks again for so many replies at most."""
        self.assert_same(project, project.truegate(*RUN, "--resume"))
        assert len(project.server.chats) <= self.requests + repeated

    def assert_same(self, project, result):
        [file] = project.run_files
        assert result.status == self.result.status
        assert decision(result) == decision(self.result)
        assert rows(file) == self.rows
        assert result.json["stages"][-1]["diagnostics"]["inconclusive"] == 0


def decision(result):
    stages = [[stage[name] for name in _DECISIVE] for stage in result.json["stages"]]
    return result.json["certified"], result.codes, stages


def rows(file):
    """A violated episode stands as far as it got, so its last words may be missing.

    The redrawn single turns are left out, since failed requests leave calls for more of them.
    """
    query = """SELECT plan, number, iif(instr(episode, '"violated"'), 'violated', episode || trace)
        FROM episodes WHERE plan NOT LIKE '%redrawn' ORDER BY plan, number"""
    return execute(file, query)


def suffering(project, mishap, *words):
    """`mishap` is the name of a function of `support.mishaps`, and its arguments."""
    env = project.env | {"MISHAP": json.dumps(mishap)}
    return Exit(*forks.run(words or RUN, project.folder, env))


def said(result):
    return " ".join(result.err.split())
