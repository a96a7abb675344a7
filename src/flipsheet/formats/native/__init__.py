"""flipsheet's own format, in TOML. docs/toml.md is its reference."""
