"""What the player is shown of a mystery: the casebook in play, and the debrief after it."""
