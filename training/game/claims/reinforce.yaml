# REINFORCE with all three rewards, and no entropy bonus. claims.py switches rewards off for the other rows.
# The learning rate never falls, so a flat curve isn't the schedule's doing.
output: runs/game/claims/reinforce
init: runs/game/claims/flat
mixed_precision: auto
stages:
  reinforce:
    kind: self_play
    train: data/scenes/train.json.gz
    valid: data/scenes/valid.json.gz
    rewards: {goal: {}, progressive: {}, informativeness: {}}
    steps: 600
    batch_size: 128
    optimizer: {learning_rate: 3e-3, warmup: 0.02}
    validate_every: 60
    validation_size: 1000
    save_every: 300
    keep: last
