"""The tiled format."""
