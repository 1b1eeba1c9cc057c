"""The map of where the party has been: as data, and as a picture made of characters."""
