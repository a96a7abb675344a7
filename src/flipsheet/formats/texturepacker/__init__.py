"""The texturepacker format."""
