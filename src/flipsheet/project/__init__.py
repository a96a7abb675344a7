"""Work on whole folders, and on a flipsheet file as text. Only the command uses it."""
