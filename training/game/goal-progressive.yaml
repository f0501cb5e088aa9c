# Row 4: the goal and progressive rewards.
extends: reinforce.yaml
output: runs/game/goal-progressive
stages:
  reinforce:
    rewards: {goal: {}, progressive: {}}
