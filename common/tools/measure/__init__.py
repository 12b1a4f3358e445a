"""Runs the examples, and records in book/results what the book quotes."""
