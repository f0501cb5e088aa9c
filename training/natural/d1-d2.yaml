# Reinforce D1 + D2, the paper's system.
extends: d1.yaml
output: runs/natural/d1-d2
init: runs/natural/static
stages:
  reinforce:
    rewards: {static_discriminator: {}}
