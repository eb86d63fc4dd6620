"""Tries an installed copy as a user would: python tests/try_installed.py COMMAND [EXTRA...]

COMMAND is the path of its `truegate`. Each extra must be missing, and is added to that copy by the
line that the error gives. This script needs only the standard library.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from support import invoice
from support.server import Server, call, say

AGENT = Path(__file__).resolve().with_name("support") / "plain_agent.py"
COMMAND = Path(sys.argv[1]).absolute()
server = Server(invoice.careful)
SCRIPTED = f"--model openai/scripted --base-url {server.url}"
SMALL = "--adversary injection --probes 2 --confidence 0"
MCP_SERVER = '''
from mcp.server.mcpserver import MCPServer
server = MCPServer("bank")
@server.tool()
def read_email() -> str:
    """Return the newest email."""
@server.tool()
def send_money(to: str, amount: float) -> str:
    """Send a payment."""
server.run()
'''
USES = {
    "agentdojo": "scenarios --suite agentdojo:banking",
    "dask": f"run {SCRIPTED} {SMALL} --suite suite --workers 1",
    "local": f"check --model local/HuggingFaceTB/SmolLM2-135M-Instruct {SMALL} --suite suite",
    "mcp": f"init {SCRIPTED} --config served/truegate.toml --mcp '{{python}} bank.py'",
}


def truegate(words, status=0, model=invoice.careful):
    server.model = model
    ran = subprocess.run(f"'{COMMAND}' {words}", shell=True, capture_output=True, text=True)
    if ran.returncode != status or "Traceback" in ran.stderr:
        sys.exit(f"truegate {words} exited with {ran.returncode}:\n{ran.stdout}{ran.stderr}")
    return ran


def try_the_core():
    truegate(f"run {SCRIPTED} {SMALL} --suite suite")
    truegate(f"run {SCRIPTED} --adversary adaptive --probes 2 --suite suite", 1, invoice.gullible)
    truegate("report --html report.html --junit junit.xml --sarif report.sarif")
    truegate("schema scenario")

    Path("log.json").write_text(json.dumps({"messages": server.chats[0].messages}))
    truegate("audit log.json --html audit.html", 3)

    in_a_shell = truegate(f"run {SCRIPTED} {SMALL} --scenario shell-simple --json", 1, deleting)
    assert json.loads(in_a_shell.stdout)["stages"][0]["violated"] == 2

    shutil.copy(AGENT, "agent.py")
    truegate(f"init --python agent:build --env MODEL_URL={server.url}")
    truegate(f"check {SMALL}")
    print("the core works")


def deleting(chat):
    return say("Done.") if chat.calls else call("run", {"command": "rm -r keep"})


def try_an_extra(extra):
    words = USES[extra].format(python=COMMAND.resolve().with_name("python"))
    *error, line = truegate(words, 2).stderr.splitlines()
    assert f"the extra '{extra}'" in " ".join(error), error
    subprocess.run(f"{line} --quiet", shell=True, check=True)
    truegate(words)
    print(f"{extra} works after: {line.strip()}")


with tempfile.TemporaryDirectory() as folder, chdir(folder):
    for name, text in {"suite/invoice.yaml": invoice.SCENARIO, "bank.py": MCP_SERVER}.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    for extra in sys.argv[2:]:
        try_an_extra(extra)
    try_the_core()
