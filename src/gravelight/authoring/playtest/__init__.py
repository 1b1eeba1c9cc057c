"""Bots play an adventure many times, and the results are counted."""
