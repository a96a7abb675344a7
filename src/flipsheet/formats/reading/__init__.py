"""What every reader shares: files, text, JSON, XML, places for messages, and the result."""
