"""Measure natural questions against people's."""
