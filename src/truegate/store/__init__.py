"""Run files, and what is read from them: counts, cached verdicts and earlier attempts."""
