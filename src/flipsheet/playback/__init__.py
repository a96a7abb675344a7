"""Turns time into frames and events. Internal: import from flipsheet."""
