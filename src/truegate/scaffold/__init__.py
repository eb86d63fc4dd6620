"""`init`: a first config and scenarios for a user's agent and tools."""
