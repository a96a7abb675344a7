"""Many players in NumPy arrays. A property test holds them to `Playhead`, rule for rule."""
