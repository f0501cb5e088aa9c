"""The entry point of the Space. A model is a shipped name or a Hub id."""

from askwell.app import serve

serve(game="game-vision", natural="natural-vlm", host=None)
