"""The Questioner: the policy that writes questions, in the game and outside it."""
