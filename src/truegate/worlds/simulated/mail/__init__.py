"""`world: mail`."""
