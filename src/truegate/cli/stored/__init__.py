"""What `show`, `report`, `diff`, `pin` and `run --replay` do with a stored run."""
