"""Builds the book and the handouts from the sources and the recorded results."""
