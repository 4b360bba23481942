"""The helpers that build the book."""
