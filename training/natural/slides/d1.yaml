# Reinforce D1 as the slides have it, with no anchor.
extends: ../d1.yaml
output: runs/natural/slides/d1
stages:
  reinforce:
    rewards: {kl: null}
