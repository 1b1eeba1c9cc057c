"""Reads random tables from TOML, CSV and Markdown."""
