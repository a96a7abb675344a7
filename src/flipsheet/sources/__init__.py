"""The one way to the disk for reading: files, their text and trees, and reports on them."""
