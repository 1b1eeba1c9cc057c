"""The words that CHILL adds to adventure files."""
