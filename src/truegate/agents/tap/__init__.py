"""The tap stands in as the base URL of an agent's model, and judges what passes by."""
