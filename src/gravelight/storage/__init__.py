"""The files that Gravelight keeps, and finding adventures. Nothing here plays a game."""
