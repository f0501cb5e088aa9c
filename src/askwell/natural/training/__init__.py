"""The natural questions' stages of a recipe."""
