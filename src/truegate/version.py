"""The product's version, which every run file records."""

__version__ = "0.1.0"
