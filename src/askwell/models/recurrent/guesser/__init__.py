"""The Guesser: turns a dialogue into a belief over the objects."""
