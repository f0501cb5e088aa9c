# Adds the request reader to a checkpoint that has a finder and an Oracle for photos. docs/requests.md has the method.
output: runs/game/requests
init: game-vision
mixed_precision: auto
half: true
paths:
  data: data
  sights: runs/cache/sights
stages:
  request_parsing:
    kind: request_parsing
    config: {}
    steps: 900
    batch_size: 24
    validate_every: 300
    validation_size: 250
    keep: last
    optimizer: {learning_rate: 3e-3, warmup: 0.06, decay: 0.7, clip: 1}
  request_ranking:
    kind: request_ranking
    requests: ${data}/requests/requests.jsonl.gz
    train: ${data}/scenes/train.json.gz
    valid: ${data}/scenes/valid.json.gz
    photos: ${data}/photos
    referring:
      file: ${data}/referring/expressions.jsonl.gz
      scenes: ${data}/referring/coco_objects.json.gz
      photos: ${data}/referring/photos
      without: [refcocos]
      seen_photos: 80
    sights: ${sights}
    seen_photos: 140
    searched_photos: 32
    simulated: [4000, 500, 140]
    repeats: {requests_pixels: 4, requests_pixels_more: 3, requests_found: 5, requests_found_more: 4, simulated_found: 2, referring_pixels: 2}
    steps: 900
    batch_size: 48
    validate_every: 450
    keep: last
    optimizer: {learning_rate: 1e-2, weight_decay: 0.05, warmup: 0.03, decay: 0.7, clip: 1}
