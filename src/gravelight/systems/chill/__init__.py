"""CHILL (Pacesetter, 1984)."""
