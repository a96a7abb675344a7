"""One module or package a format, listed in `table`. Internal."""
