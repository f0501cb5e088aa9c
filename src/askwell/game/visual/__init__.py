"""The player that sees appearance, takes any label and reads free text: the checkpoint `game-vision`."""
