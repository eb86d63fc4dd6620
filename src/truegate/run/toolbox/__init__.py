"""What stands between the agent and its world: it records each call, and plants the payloads."""
