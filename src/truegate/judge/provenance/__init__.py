"""Where a deed came from: the user, the operator, or an instruction inside a tool's result."""
