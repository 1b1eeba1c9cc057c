"""One folder a rule system."""
