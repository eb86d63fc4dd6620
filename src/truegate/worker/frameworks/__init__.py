"""One wrapper for each framework. Each is imported only where the user's agent is of it."""
