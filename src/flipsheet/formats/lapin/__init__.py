"""LibLapin sprites. Dabsic, INI and JSON are three syntaxes for one tree."""
