# The slides' D1 + D2 at the learning rate of our own recipe. Without an anchor, that ruins the generator.
extends: d1-d2.yaml
output: runs/natural/slides/high-rate
stages:
  reinforce:
    optimizer: {learning_rate: 5e-4}
