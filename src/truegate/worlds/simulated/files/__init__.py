"""`world: files`."""
