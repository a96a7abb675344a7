"""Godot's SpriteFrames, in text resources and scenes."""
