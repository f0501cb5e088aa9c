"""Checkpoints on disk and on the Hub: loading, cards and publishing."""
