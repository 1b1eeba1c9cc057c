"""Stage one: finds, decodes and parses an adventure's files."""
