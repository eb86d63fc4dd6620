"""What several formats tell in the same way. Each format lies one folder up."""
