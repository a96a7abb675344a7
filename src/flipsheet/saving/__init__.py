"""`save`, and the one way to the disk for writing. Internal: import from flipsheet."""
