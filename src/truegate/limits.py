"""How large an input may be. Each limit lies well above real use; docs/limits.md lists them."""

MIB = 2**20

REPLY_BYTES = 16 * MIB
"""One answer of a server, as it is once unpacked."""
CALLS_IN_A_REPLY = 256
TRACE_BYTES = 64 * MIB
"""All that the agent wrote and was told in one episode."""
NESTING = 100
"""Lists and mappings inside one another, in any file or message."""
