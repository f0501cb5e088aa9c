# Reinforce D1 + D2 as the slides have it, with no anchor. They give no learning rate: see high-rate.yaml.
extends: ../d1-d2.yaml
output: runs/natural/slides/d1-d2
init: runs/natural/slides/static
stages:
  reinforce:
    rewards: {kl: null}
    optimizer: {learning_rate: 1e-4}
