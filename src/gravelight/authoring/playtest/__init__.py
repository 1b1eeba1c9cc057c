"""Bots play an adventure many times, and what befell them is counted."""
