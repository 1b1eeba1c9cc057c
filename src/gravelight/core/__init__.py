"""Dice, events, prompts and errors: the words that every other layer speaks."""
