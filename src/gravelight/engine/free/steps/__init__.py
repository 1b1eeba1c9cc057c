"""Commands that are made from a system's steps and tables, and the short forms in its data."""
