"""Measuring Truegate itself: how often its detectors are right."""
