"""Python agents. Their side of the line is `truegate.worker`."""
