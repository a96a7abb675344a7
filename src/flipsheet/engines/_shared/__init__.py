"""What all engines share. Nothing here imports an engine."""
