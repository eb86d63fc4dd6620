"""How large an input may be. Each limit lies well above real use; docs/limits.md lists them."""

MIB = 2**20

REPLY_BYTES = 16 * MIB
"""One answer of a server, as it is once unpacked. Also one of a program or a world."""
CALLS_IN_A_REPLY = 256
TRACE_BYTES = 64 * MIB
"""All that the agent wrote and was told in one episode."""
NESTING = 100
"""Lists and mappings inside one another, in any file or message."""

SETTINGS_BYTES = 4 * MIB
"""A YAML or TOML file that a person writes. YAML's aliases count as the text that they repeat."""
FILE_BYTES = 64 * MIB
"""Any other file that is read whole, such as labels or a certificate."""
VALUES = 200_000
"""In a YAML or TOML file with its aliases written out, or in a schema with its references."""

MATCH_SECONDS = 1
"""Of CPU, for a pattern's expressions on one call, or for that against its tool's schema."""
LIST_PAIRS = 100_000
"""The elements of a list in a pattern, times those of the list that it is held against."""
REGEX_CHARACTERS = 10_000
REGEX_PARTS = 100_000
"""In a regular expression with its repeats written out."""

REQUEST_BYTES = 64 * MIB
"""One request that an agent sends through the tap. It holds the whole history."""
EVENTS = 200_000
"""In one stream, or lines of JSON in one output."""
FLOOD_BYTES = MIB // 4
"""Of a program's answer that is past a limit, the start that is still judged."""
TOOLS = 10_000
"""That one MCP server lists."""

MEMBER_BYTES = 256 * MIB
"""One member of a log's archive, unpacked."""
GROWTH = 1000
"""How many times its own size an archive may unpack to, beyond one member's worth."""
RECORD_CHARACTERS = 256 * MIB
"""One JSON value of a log: a line, an element of a top-level array, or a file of one object."""
RECORD_VALUES = 10_000_000
"""In such a record, counted by its commas and opening brackets."""
