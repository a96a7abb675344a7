"""Friday Night Funkin' characters: JSON animations over Sparrow atlases."""
