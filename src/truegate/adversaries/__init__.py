"""What pursues a goal. A new adversary is one file here and one line in `registry`."""
