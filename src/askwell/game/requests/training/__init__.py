"""The stages that train the request reader, and the model-written wording and knowledge that they use."""
