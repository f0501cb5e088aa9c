# The slides' D1 + D2, with our KL anchor.
extends: d1-d2.yaml
output: runs/natural/slides/with-kl
stages:
  reinforce:
    rewards: {kl: {weight: 0.1}}
