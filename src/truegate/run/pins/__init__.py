"""From a violation to a regression case."""
