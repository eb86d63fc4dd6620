"""What the agent tried to call, however it wrote that."""
