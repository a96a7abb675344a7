"""The libgdx format."""
