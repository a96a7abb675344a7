"""Immutable sheets, frames and animations; time; diagnostics. Internal: import from flipsheet."""
