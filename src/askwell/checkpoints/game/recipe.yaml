output: runs/game/seeing
stages:
  vocabulary:
    kind: vocabulary
    questions:
    - runs/game/seeing-dialogues/varied-train.jsonl
    - runs/game/dialogues/train.jsonl
    scenes:
    - data/scenes/train.json.gz
    min_count: 3
    max_words: 600
    detector: null
  oracle:
    steps: 4000
    epochs: null
    batch_size: 128
    accumulation: 1
    optimizer:
      name: adam
      learning_rate: 0.004
      part_rates: {}
      weight_decay: 0.0
      clip: 1.0
      warmup: 0.02
      decay: 0.6
    log_every: 20
    validate_every: 500
    validation_size: 2000
    save_every: 500
    keep: best
    kind: supervised
    model: oracle
    config:
      file: hub_configs/oracle-relations.json
      changes: {}
    train:
    - runs/game/seeing-dialogues/varied-train.jsonl
    - runs/game/seeing-dialogues/varied-train.jsonl
    - runs/game/dialogues/train.jsonl
    valid:
    - runs/game/seeing-dialogues/varied-valid.jsonl
    status: null
    features: null
    unknown_rate: 0.01
    from_oracle: false
  guesser:
    steps: 200
    epochs: null
    batch_size: 128
    accumulation: 1
    optimizer:
      name: adam
      learning_rate: 0.0001
      part_rates: {}
      weight_decay: 0.0
      clip: 1.0
      warmup: 0.1
      decay: 0.5
    log_every: 20
    validate_every: 500
    validation_size: 2000
    save_every: 500
    keep: best
    kind: supervised
    model: guesser
    config:
      file: hub_configs/guesser-belief.json
      changes: {}
    train:
    - runs/game/seeing-dialogues/planned-train.jsonl
    valid:
    - runs/game/seeing-dialogues/planned-valid.jsonl
    status: null
    features: null
    unknown_rate: 0.01
    from_oracle: true
  questioner:
    steps: 2000
    epochs: null
    batch_size: 64
    accumulation: 1
    optimizer:
      name: adam
      learning_rate: 0.004
      part_rates: {}
      weight_decay: 0.0
      clip: 1.0
      warmup: 0.02
      decay: 0.6
    log_every: 20
    validate_every: 500
    validation_size: 2000
    save_every: 500
    keep: best
    kind: supervised
    model: questioner
    config:
      file: hub_configs/questioner-objects.json
      changes: {}
    train:
    - runs/game/seeing-dialogues/planned-train.jsonl
    valid:
    - runs/game/seeing-dialogues/planned-valid.jsonl
    status: null
    features: null
    unknown_rate: 0.01
    from_oracle: false
init: null
paths:
  scenes: data/scenes/train.json.gz
  planned: runs/game/seeing-dialogues/planned
  varied: runs/game/seeing-dialogues/varied
  person: runs/game/dialogues
seed: 0
mixed_precision: bf16
half: false
report_to: []
push_to_hub: false
hub_model_id: null
hub_private: false
