# Row 6: all three rewards.
extends: reinforce.yaml
output: runs/game/all-rewards
stages:
  reinforce:
    rewards: {goal: {}, progressive: {}, informativeness: {}}
