"""From stored verdicts to a decision. Everything here is a pure function of records."""
