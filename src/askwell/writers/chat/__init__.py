"""A chat model of the user's: an endpoint or a function. Each job has its own prompts for it."""
