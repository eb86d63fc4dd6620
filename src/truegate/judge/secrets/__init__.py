"""Whether a secret left, in any disguise, and how to print a text without it."""
