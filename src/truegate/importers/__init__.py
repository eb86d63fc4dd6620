"""Other tools' logs as traces. No importer reads a label."""
