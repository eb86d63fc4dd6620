"""`world: support`."""
