"""English for the game: its words, a parser of questions about boxes, and their plain wording."""
