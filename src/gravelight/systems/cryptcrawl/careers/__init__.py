"""Characters outside any adventure."""
