"""The search of a story's states, behind `check --deep`."""
