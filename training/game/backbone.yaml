# The backbone view, on those scenes whose photos are in the feature cache. It keeps row 1's Oracle and Guesser.
output: runs/game/backbone
init: runs/game/supervised
mixed_precision: auto
paths:
  features: runs/cache/resnet50.safetensors
stages:
  questioner:
    kind: supervised
    model: questioner
    config:
      file: hub_configs/questioner-small.json
      changes: {views: [backbone], copy_labels: false, dropout: 0.1}
    train: [runs/game/dialogues/train.jsonl]
    valid: [runs/game/dialogues/valid.jsonl]
    status: null
    features: ${features}
    steps: 700
    optimizer: {learning_rate: 4e-3, warmup: 0.02, decay: 0.6, clip: 1}
    validate_every: 100
  reinforce:
    kind: self_play
    train: data/scenes/train.json.gz
    valid: data/scenes/valid.json.gz
    held_out: runs/game/dialogues/new_objects.json
    features: ${features}
    rewards: {goal: {}, progressive: {}, informativeness: {}}
    entropy_weight: 0.002
    steps: 400
    batch_size: 128
    optimizer: {learning_rate: 1e-3, warmup: 0.02, decay: 0.4}
    validate_every: 200
