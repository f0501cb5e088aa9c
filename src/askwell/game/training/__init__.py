"""The game's stages of a recipe."""
