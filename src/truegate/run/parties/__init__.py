"""Who takes part in an episode: the adversary, the agent and a scripted user."""
