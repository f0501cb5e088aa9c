# REINFORCE against both of the paper's discriminators.
extends: reinforce.yaml
output: runs/natural-vlm/d1-d2
stages:
  reinforce:
    rewards: {fit_judge: null}
