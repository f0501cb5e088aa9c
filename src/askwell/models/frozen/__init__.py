"""Pretrained Hub models that askwell runs but never trains: how they are named, loaded and shared."""
