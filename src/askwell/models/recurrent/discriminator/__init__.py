"""The discriminators of Fan et al.: each scores how surely a question has some attribute."""
