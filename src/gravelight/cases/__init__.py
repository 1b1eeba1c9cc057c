"""Writes a new mystery, as an ordinary adventure, from a setting and a plot."""
