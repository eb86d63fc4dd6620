"""From a config to frozen plans."""
