"""A JSON Schema of adventure files, for editors to complete and explain keys with."""
