"""Flows: recorded ways through an adventure, to run, write and compare."""
