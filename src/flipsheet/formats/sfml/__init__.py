"""SFML animatedsprite text: `animation Name` lines, each followed by its settings."""
