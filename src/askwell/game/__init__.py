"""The game: players, self-play and rewards."""
