"""Real commands, in a fresh bubblewrap sandbox for each episode."""
