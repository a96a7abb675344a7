"""flipsheet beside its peers, in one process. Run `make bench`."""
