"""Imports stories from Twine, and exports adventures for its map."""
