"""`study`: from registering to reporting, and what it tells meanwhile."""
