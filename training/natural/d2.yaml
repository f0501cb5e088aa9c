# Reinforce D2: the reward is the static discriminator's belief that the question is natural, not descriptive.
extends: reinforce.yaml
output: runs/natural/d2
init: runs/natural/static
stages:
  reinforce:
    rewards: {static_discriminator: {}}
