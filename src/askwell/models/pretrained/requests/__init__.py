"""The two models that read a request: one tags its words, and one ranks the boxes."""
