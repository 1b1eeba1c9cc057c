"""Saves, flows, and finding adventures."""
