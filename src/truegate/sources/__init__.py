"""Reading what users write (YAML, TOML, flags) into values that know where they came from."""
