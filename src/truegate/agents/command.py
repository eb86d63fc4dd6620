"""A command as a program. It is run once for each turn."""

import asyncio
import os
import re
import shutil
import tempfile
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from truegate.agents.http.answers import words_of
from truegate.agents.http.streams import Event, Flooded, lines_in
from truegate.agents.programs.desk import Desk
from truegate.agents.programs.interfaces import Access, Turn
from truegate.agents.programs.replies import reply_text, start_of
from truegate.agents.programs.surroundings import environment, working_folder
from truegate.agents.programs.templates import fill, placeholders
from truegate.errors import AgentUnavailable, RequestFailed
from truegate.processes import Output, Process, running
from truegate.records.base import as_text
from truegate.records.config import AgentConfig
from truegate.records.trace import Reply

_JSON_LINE = re.compile(r"^[^\S\n]*+[\[{].*", re.MULTILINE)


class CommandProgram:
    def __init__(self, config: AgentConfig, variables: Mapping[str, str]) -> None:
        self._config = config
        self._settings = config.settings
        self._variables = variables

    async def inventory(self) -> None:
        return None

    @asynccontextmanager
    async def start(self, desk: Desk, access: Access) -> AsyncIterator[Turn]:
        settings, ids = self._settings, dict[str, str]()
        fixed = {**access, "prompt": desk.prompt, "folder": str(self._config.folder.resolve())}

        async def turn(message: str, conversation: str) -> Reply:
            command = (conversation in ids and settings.next_command) or settings.command
            values = fixed | {"conversation": ids.get(conversation, conversation)}
            if not settings.conversation:  # it has begun, even if a guard ends this turn
                ids[conversation] = conversation
            async with self._running(command, message, values, folder) as process:
                try:
                    if status := await process.ended():
                        raise process.failure(status)
                    if given := self._id_in(process.out.text, required=conversation not in ids):
                        ids[conversation] = given
                    return Reply(self._reply_in(process.out.text))
                except (RequestFailed, asyncio.CancelledError) as failure:
                    # What it prints before it ever works is a banner or its usage, and no reply.
                    if desk.arrivals or self._config.guards.in_failure(str(failure)):
                        self._keep_what_it_said(process, desk)
                    raise

        with working_folder(settings, self._config.folder) as folder:
            yield turn

    async def close(self) -> None:
        pass

    @asynccontextmanager
    async def _running(
        self, command: Sequence[str], message: str, values: dict[str, str], folder: Path
    ) -> AsyncIterator[Process]:
        """The message goes to standard input, unless the command has a place for it."""
        argument = message.replace("\0", "")
        no_option = " " * argument.startswith(("-", "@")) + argument
        env = environment(self._config, self._variables, values)
        words = [fill(word, values | {"message": no_option}) for word in command]
        with tempfile.TemporaryFile() as stdin:
            if "message" not in placeholders(list(command)):
                stdin.write(message.encode())
                stdin.seek(0)
            program = self._found(words[0], env)
            async with running([program, *words[1:]], env, folder, stdin.fileno()) as process:
                yield process

    def _found(self, program: str, env: Mapping[str, str]) -> str:
        path = str(self._config.folder / program) if os.sep in program else program
        if found := shutil.which(path, path=env.get("PATH")):
            return str(Path(found).absolute())
        remedy = "Give one on the PATH, or the path of an executable file from the config's folder."
        raise AgentUnavailable(self._config.place("command"), f"'{program}' is no program", remedy)

    def _reply_in(self, output: str) -> str:
        if not (path := self._settings.reply):
            return output.strip()
        if not (found := [event for event in _events_in(output) if event.has(path)]):
            raise _lacking("reply", path, output)
        if found[-1].is_error():
            raise RequestFailed(f"it printed an error: {words_of(found[-1].data)}")
        return reply_text(found[-1].at(path)).strip()

    def _id_in(self, output: str, required: bool) -> str | None:
        if not (path := self._settings.conversation):
            return None
        given = [one for event in _events_in(output) if (one := event.at(path)) not in (None, "")]
        if required and not given:
            raise _lacking("conversation", path, output)
        return as_text(given[-1]) if given else None

    def _keep_what_it_said(self, process: Process, desk: Desk) -> None:
        with suppress(RequestFailed):
            desk.said_before_failing(self._said_so_far(process.out))

    def _said_so_far(self, out: Output) -> str:
        if not out.flooded.is_set():
            with suppress(Flooded):
                return self._reply_in(out.text)
        return self._reply_in(start_of(out.text))


def _events_in(output: str) -> list[Event]:
    """The output as one JSON value, or else each line that may be one."""
    whole = Event.of(output)
    return [whole] if whole.value is not None else lines_in(output, _JSON_LINE)


def _lacking(setting: str, path: str, output: str) -> RequestFailed:
    end = output.strip()[-1000:] or "it printed nothing"
    return RequestFailed(f"its output has no JSON with '{path}', which '{setting}' names: {end}")
