# Row 2: the 0/1 reward alone.
extends: reinforce.yaml
output: runs/game/sole-reward
stages:
  reinforce:
    rewards: {success: {}}
