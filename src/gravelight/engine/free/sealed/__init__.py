"""A mystery played sealed: the player narrates, and the program keeps the truth and the clock."""
