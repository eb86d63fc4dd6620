"""`audit`: its listing and its page."""
