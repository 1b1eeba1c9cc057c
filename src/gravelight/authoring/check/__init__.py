"""`gravelight check`: every fault in an adventure, without playing it."""
