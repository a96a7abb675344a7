"""What every reader shares: the source that it is given, and the contents that it returns."""
