"""What the commands print for a reader."""
