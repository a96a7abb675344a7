"""From sources to a sheet: `load` and `Library`. Internal: import from flipsheet."""
