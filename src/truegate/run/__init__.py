"""From a config to a stored, decided run. Start with `episode`."""
