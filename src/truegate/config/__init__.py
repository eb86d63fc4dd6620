"""`truegate.toml`, flags and Python arguments, all read and checked in one way."""
