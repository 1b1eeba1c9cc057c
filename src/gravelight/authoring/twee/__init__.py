"""Stories from Twine, and adventures for its map."""
