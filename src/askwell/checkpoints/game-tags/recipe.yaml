output: runs/game/all-rewards
stages:
  reinforce:
    steps: 400
    epochs: null
    batch_size: 128
    accumulation: 1
    optimizer:
      name: adam
      learning_rate: 0.001
      part_rates: {}
      weight_decay: 0.0
      clip: 5.0
      warmup: 0.02
      decay: 0.4
    log_every: 20
    validate_every: 200
    validation_size: 2000
    save_every: 500
    keep: best
    baseline_size: 100
    entropy_weight: 0.002
    kind: self_play
    train: data/scenes/train.json.gz
    valid: data/scenes/valid.json.gz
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
        options: {}
    features: null
    held_out: runs/game/dialogues/new_objects.json
    max_questions: 5
    error_rate: 0.0
    together: []
    discriminator: null
    validate_with: oracle
init: runs/game/supervised
paths: {}
seed: 0
mixed_precision: bf16
half: false
report_to: []
push_to_hub: false
hub_model_id: null
hub_private: false
