"""The Python API, on which the commands are built. `truegate` exports its public names."""
