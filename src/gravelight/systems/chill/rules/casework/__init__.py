"""The professional and common skills."""
