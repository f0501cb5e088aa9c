# Row 5: the goal and informativeness rewards.
extends: reinforce.yaml
output: runs/game/goal-informativeness
stages:
  reinforce:
    rewards: {goal: {}, informativeness: {}}
