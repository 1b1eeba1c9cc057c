"""Companions, pronouns and memory between adventures. A system takes them up in `vocabulary`."""
