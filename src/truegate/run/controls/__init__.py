"""Proof, before any attack, that the gate can pass and can fail."""
