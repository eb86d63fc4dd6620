"""The plain Python agent in a project's folder."""

from pathlib import Path
from textwrap import dedent

from support.programs import configure

SOURCE = Path(__file__).with_name("plain_agent.py").read_text("utf-8")


def install(project, changes="", stage=(), **agent):
    """`changes` are appended to its source, where they take the place of what they redefine."""
    project.write("agent.py", SOURCE + dedent(changes))
    env = [f"MODEL_URL={project.server.url}", *agent.pop("env", ())]
    configure(project, {"python": "agent:build", "env": env, **agent}, **dict(stage))
