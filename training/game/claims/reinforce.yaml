# REINFORCE with all three rewards, and no entropy bonus. rows.py switches rewards off for the other rows.
# At a constant rate, success wanders by 3 points from one validation to the next, which would hide what a reward adds.
output: runs/game/claims/reinforce
init: runs/game/claims/flat
stages:
  reinforce:
    kind: self_play
    train: data/scenes/train.json.gz
    valid: data/scenes/valid.json.gz
    rewards: {goal: {}, progressive: {}, informativeness: {}}
    steps: 540
    batch_size: 256
    optimizer: {learning_rate: 3e-3, warmup: 0.02, decay: 0.6}
    decoder: sampling
    validate_every: 60
    validation_size: 1500
    save_every: 180
    keep: last
