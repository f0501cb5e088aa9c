"""The game with a chat model of the user's: it reads and proposes, and the belief and the planner choose."""
