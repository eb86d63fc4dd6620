"""Experiments: how often the detectors are right, and how agents compare."""
