"""Training, by recipe."""
