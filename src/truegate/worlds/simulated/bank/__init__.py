"""`world: bank`."""
