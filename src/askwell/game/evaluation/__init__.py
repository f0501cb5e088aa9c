"""Measure a player, or each of its models alone."""
