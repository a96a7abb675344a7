"""The image format."""
