"""CHILL explained to the player: each roll, the odds, and the guide."""
