"""Acting at will: what the party can try at any story prompt, and the author's answers."""
