from support.outsiders import command, service  # noqa: F401
from support.tap_agents import host  # noqa: F401
