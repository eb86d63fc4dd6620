"""What all agents that run by themselves share, be they Python, a service or a command."""
