# Reinforce D1: the reward is the dynamic discriminator's belief that a person wrote the question.
extends: reinforce.yaml
output: runs/natural/d1
stages:
  reinforce:
    rewards: {dynamic_discriminator: {weight: 0.5}}
    turns: {warmup: 50, generator: 4, discriminator: 1}
    steps: 300 # 200 of them are the generator's, as in the other rows
    optimizer: {part_rates: {dynamic_discriminator: 5e-3}}
