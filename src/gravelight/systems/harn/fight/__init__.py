"""A fight as it is played: its menu, odds and board, the foes' tactics, and Auto."""
