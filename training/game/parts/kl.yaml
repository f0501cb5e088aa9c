# All three rewards, and a KL term that holds the Questioner near the supervised one.
extends: ../all-rewards.yaml
output: runs/game/parts/kl
stages:
  reinforce:
    rewards:
      kl: {weight: 0.01}
