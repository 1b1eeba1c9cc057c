"""Making an envoy, and their life from case to case."""
