"""A game in play: its page, undo and journal, and saving it as it goes."""
