"""Adventure files: reading, checking and compiling them."""
