"""What every writer shares: images and their layout, timing, names, and reporting losses."""
