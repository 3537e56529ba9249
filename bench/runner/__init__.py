"""Runs the benchmark programs of every language in turn, and reports against the targets."""
