"""Stage two: rewrites shorthand, and keeps a map back to what was written."""
