"""The calendar, weather, travel and hazards."""
