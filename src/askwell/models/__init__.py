"""The models, their processor, and the checkpoint that holds them."""
