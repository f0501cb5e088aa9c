# REINFORCE against D1 alone.
extends: reinforce.yaml
output: runs/natural-vlm/d1
stages:
  reinforce:
    rewards: {static_discriminator: null, fit_judge: null}
