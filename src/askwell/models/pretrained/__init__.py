"""The models that stand on frozen Hub models."""
