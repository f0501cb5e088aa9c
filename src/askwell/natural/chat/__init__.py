"""Natural questions from a chat model of the user's, in any language."""
