"""The papers' recurrent Oracle and Guesser in the roles of a game, and their fast games in token ids."""
