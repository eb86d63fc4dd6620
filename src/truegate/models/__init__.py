"""Language models, over the wire and in process."""
