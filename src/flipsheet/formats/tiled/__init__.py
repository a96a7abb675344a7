"""Tiled tilesets, on their own or in a map."""
