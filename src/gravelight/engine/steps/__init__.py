"""The steps that every rule system has."""
