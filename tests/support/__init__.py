"""Real parts for tests: a server on loopback, scripted models for it, and the command line."""
