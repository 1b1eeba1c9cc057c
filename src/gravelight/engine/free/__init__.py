"""Free play: a game with no script, in which the player writes the story and calls on the rules."""
