"""The game for a model that writes its own moves: Gymnasium's interface, a benchmark, and rollouts for trl."""
