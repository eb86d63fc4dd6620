"""The HTML reports. Each is one file that loads nothing from elsewhere."""
