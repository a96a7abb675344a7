"""One module an engine: `pygame`, `pyglet`, `arcade` and `sfml`. They draw, and keep no time."""
