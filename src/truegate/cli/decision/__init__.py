"""What `run` and `gate` print on the way to a decision, and once they have one."""
