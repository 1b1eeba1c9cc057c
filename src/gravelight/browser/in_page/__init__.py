"""What runs inside a published page: the app's driver, and the scripts around it."""
