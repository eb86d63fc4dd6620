"""Scoring the detectors against labels."""
