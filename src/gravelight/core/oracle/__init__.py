"""The oracle of free play: answers, scenes, lists, clocks and random tables."""
