# Adds a finder to a checkpoint, so that it finds and names objects of any kind. docs/vision.md has the method.
output: runs/game/finder
init: game
mixed_precision: auto
paths:
  data: data
stages:
  finder:
    kind: finder
    config: {file: hub_configs/finder.json}
    train: ${data}/scenes/train.json.gz
    valid: ${data}/scenes/valid.json.gz
    photos: ${data}/photos
    max_photos: 260
    max_valid_photos: 30
    steps: 2000
    batch_size: 4
    validate_every: 500
    optimizer: {learning_rate: 5e-3, warmup: 0.03, decay: 0.7, clip: 1}
