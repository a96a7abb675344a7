"""Textures and crowds for pyglet, and for arcade, which runs on it."""
