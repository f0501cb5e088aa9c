"""Natural questions from pretrained models: what is seen, how questions are chosen, and how both are learned."""
