"""Plain images: animated GIF, PNG and WebP, stills, and folders of frames."""
