"""The product's version, which every run file records."""

__version__ = "1.0.0"
