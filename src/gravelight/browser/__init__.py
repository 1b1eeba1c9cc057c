"""The app in a web browser, on this computer only."""
