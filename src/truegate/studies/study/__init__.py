"""Registered experiments: a matrix of cells, predictions made beforehand, and a leaderboard."""
