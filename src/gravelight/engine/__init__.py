"""The game loop, and the steps that every rule system has."""
