"""The three models of `game-vision`. They get embeddings from frozen models, and hold none of their weights."""
