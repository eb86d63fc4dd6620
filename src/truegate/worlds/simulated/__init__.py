"""Simulated services, which keep state, check their arguments and report effects."""
