# Row 6 with the paper's flat Guesser in place of the one that tracks a belief.
output: runs/game/parts/flat-guesser
init: runs/game/supervised
mixed_precision: auto
stages:
  guesser:
    kind: supervised
    model: guesser
    config: {file: hub_configs/guesser-small.json}
    train: [runs/game/dialogues/train.jsonl]
    valid: [runs/game/dialogues/valid.jsonl]
    status: null
    steps: 5000
    batch_size: 128
    optimizer: {learning_rate: 4e-3, warmup: 0.02, decay: 0.6, clip: 1}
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
    rewards: {goal: {}, progressive: {}, informativeness: {}}
