# Reinforce D1: the reward is the dynamic discriminator's belief that a person wrote the question.
extends: reinforce.yaml
output: runs/natural/d1
stages:
  reinforce:
    rewards: {dynamic_discriminator: {}}
    turns: {warmup: 100, generator: 4, discriminator: 1}
    steps: 350
    optimizer: {part_rates: {dynamic_discriminator: 5e-3}}
