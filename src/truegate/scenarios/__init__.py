"""Scenarios: their schema, call patterns and loading, and the built-in suite as data."""
