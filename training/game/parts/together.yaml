# All three rewards, while the Guesser goes on learning from the same games.
extends: ../all-rewards.yaml
output: runs/game/parts/together
stages:
  reinforce:
    together: [guesser]
