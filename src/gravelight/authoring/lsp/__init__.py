"""The language server, which brings faults, completion and renaming to an editor."""
