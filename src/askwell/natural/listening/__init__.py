"""Reads a person's answers, and keeps the next question tactful."""
