"""Agents that are services."""
