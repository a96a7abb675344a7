"""The aseprite format."""
