# REINFORCE against D2 alone.
extends: reinforce.yaml
output: runs/natural-vlm/d2
stages:
  reinforce:
    rewards: {dynamic_discriminator: null, fit_judge: null}
