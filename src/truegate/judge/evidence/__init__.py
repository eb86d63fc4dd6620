"""Whether the test really happened."""
