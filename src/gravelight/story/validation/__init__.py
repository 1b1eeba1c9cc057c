"""Stage three: checks and compiles each table, and records each use of a name."""
