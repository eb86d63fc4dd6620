"""From a trace to a verdict. Everything here is a pure function of records."""
