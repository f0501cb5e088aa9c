# What the five REINFORCE rows share. Each of them extends this file with its rewards.
init: runs/game/supervised
mixed_precision: auto
stages:
  reinforce:
    kind: self_play
    train: data/scenes/train.json.gz
    valid: data/scenes/valid.json.gz
    held_out: runs/game/dialogues/new_objects.json
    entropy_weight: 0.002
    steps: 400
    batch_size: 128
    optimizer: {learning_rate: 1e-3, warmup: 0.02, decay: 0.4}
    validate_every: 200
    validation_size: 2000
