"""The finder: what is learned about which boxes are objects, and what to call them."""
