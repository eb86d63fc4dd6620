"""Judging recorded logs, and stored runs again."""
