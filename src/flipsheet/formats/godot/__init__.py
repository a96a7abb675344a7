"""The godot format."""
