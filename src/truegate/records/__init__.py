"""Frozen records that every other package reads and writes. Start with `trace`."""
