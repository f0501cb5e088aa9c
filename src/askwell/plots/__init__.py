"""Figures of results, training logs and single games."""
