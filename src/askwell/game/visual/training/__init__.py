"""The stages that make `game-vision`, and adapt it."""
