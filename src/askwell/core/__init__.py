"""What every other package builds on: errors, records, limits, safe files, and rollouts."""
