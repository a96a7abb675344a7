"""Loading, merging, saving and reloading. Internal: import from flipsheet."""
