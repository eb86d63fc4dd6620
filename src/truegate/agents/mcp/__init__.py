"""Serving an episode's tools to services and commands."""
