"""The models of `natural-vlm`: a namer that sees, an adapter that writes, and judges that read."""
