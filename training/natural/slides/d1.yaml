# Reinforce D1 as the slides have it, with no anchor.
extends: ../d1.yaml
output: runs/natural/slides/d1
init: runs/natural/slides/im2seq
stages:
  reinforce:
    rewards: {kl: null}
    optimizer: {learning_rate: 1e-4}
