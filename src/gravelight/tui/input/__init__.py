"""From what the terminal sends to what the screens are given: in order, and only what was meant."""
