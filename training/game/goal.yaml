# Row 3: the goal reward.
extends: reinforce.yaml
output: runs/game/goal
stages:
  reinforce:
    rewards: {goal: {}}
