"""The live preview page and its server. Internal: use `flipsheet preview`."""
