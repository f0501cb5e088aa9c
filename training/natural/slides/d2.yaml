# Reinforce D2 as the slides have it, with no anchor.
extends: ../d2.yaml
output: runs/natural/slides/d2
init: runs/natural/slides/static
stages:
  reinforce:
    rewards: {kl: null}
    optimizer: {learning_rate: 1e-4}
