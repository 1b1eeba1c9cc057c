"""What the party can try at any story prompt, beside the choices that the author wrote."""
