"""Travel: its steps, and the menu of each watch on the road."""
