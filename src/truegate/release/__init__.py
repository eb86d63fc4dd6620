"""Across run files: deciding a release, verifying its certificate, comparing two builds."""
