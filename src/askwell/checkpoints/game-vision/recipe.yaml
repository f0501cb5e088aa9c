output: runs/game/player
stages:
  calibration:
    kind: calibration
    requests:
      file: data/requests/requests.jsonl.gz
      scenes: data/scenes/valid.json.gz
      photos: data/photos
      split: valid
      most_photos: null
      cache: runs/cache/sights
    kinds:
    - - yes_no
      - choice
      - open
      - point
    - - yes_no
      - choice
      - open
    - - yes_no
    without_request: 0.15
    config:
      file: null
      changes:
        chooses: topic
        num_candidates: 0
        last_confidence: 0.75
        planner_confidence: 0.84
        least_value: 0.05
        ending_worth: 1
        pointing_patience: 0.7
        prefers_int8: true
  reinforce:
    steps: 100
    epochs: null
    batch_size: 6
    accumulation: 1
    optimizer:
      name: adam
      learning_rate: 0.003
      part_rates: {}
      weight_decay: 0.0
      clip: 1.0
      warmup: 0.1
      decay: 0.5
    log_every: 10
    validate_every: 500
    validation_size: 2000
    save_every: 20
    keep: last
    baseline: leave_one_out
    baseline_size: 100
    kl_weight: 0.01
    entropy_weight: 0.0
    train: data/scenes/train.json.gz
    valid: null
    features: null
    photos: null
    photographed: null
    photo_share: 0.3
    most_scenes: null
    games_per_scene: 6
    held_out: null
    max_questions: 8
    kinds:
    - - yes_no
      - choice
      - open
      - point
    - - yes_no
      - choice
      - open
    - - yes_no
    requests:
      file: data/requests/requests.jsonl.gz
      scenes: data/scenes/train.json.gz
      photos: data/photos
      split: train
      most_photos: 32
      cache: runs/cache/sights
    request_share: 0.8
    config: null
    policy: null
    answerer: person
    guesser: null
    error_rate: 0.0
    validate_with: oracle
    decoder: greedy
    kind: self_play
    rewards:
      goal:
        weight: 1.0
        use: null
        options: {}
      progressive:
        weight: 1.0
        use: null
        options: {}
      informativeness:
        weight: 1.0
        use: null
        options:
          bonus: 0.01
    together: []
    discriminator: null
init: runs/game/requests
paths:
  data: data
  cache: runs/cache/appearance
  sights: runs/cache/sights
seed: 0
mixed_precision: null
half: true
report_to: []
push_to_hub: false
hub_model_id: null
hub_private: null
