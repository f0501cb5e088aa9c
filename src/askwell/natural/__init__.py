"""Natural questions: examples, rewards, retrieval, and choosing among candidates."""
