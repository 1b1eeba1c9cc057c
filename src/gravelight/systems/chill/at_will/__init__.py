"""What envoys can try at any story prompt, beside the choices that the author wrote."""
