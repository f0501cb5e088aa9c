output: player
stages:
  simulate:
    kind: simulate
    scenes: scenes.json
    file: player/training/games.jsonl
    simulator:
      asker: person
      games_per_scene: 4
      games: 16
      seed: 0
      max_questions: 8
      answer_noise: 0.0
      jitter: 0.0
      held_out: null
      human_questions: null
      temperature: 0.1
      confidence: 0.9
      exploration: 0.0
      relative: true
  vocabulary:
    kind: vocabulary
    questions:
    - player/training/games.jsonl
    - natural.csv
    scenes:
    - scenes.json
    min_count: 1
    max_words: null
    detector:
      id: detector
      revision: null
      preprocessing: {}
      threshold: 0.0
  oracle:
    steps: 6
    epochs: null
    batch_size: 4
    accumulation: 1
    optimizer:
      name: adam
      learning_rate: 0.001
      part_rates: {}
      weight_decay: 0.0
      clip: 5.0
      warmup: 0.0
      decay: 0.0
    log_every: 1
    validate_every: 3
    validation_size: 11
    save_every: 2
    keep: best
    kind: supervised
    model: oracle
    config:
      file: null
      changes:
        embedding_size: 8
        hidden_size: 12
        category_size: 6
        mlp_size: 10
    train:
    - player/training/games.jsonl
    valid:
    - player/training/games.jsonl
    status: null
    features: null
    unknown_rate: 0.01
    from_oracle: false
  guesser:
    steps: 6
    epochs: null
    batch_size: 4
    accumulation: 1
    optimizer:
      name: adam
      learning_rate: 0.001
      part_rates: {}
      weight_decay: 0.0
      clip: 5.0
      warmup: 0.0
      decay: 0.0
    log_every: 1
    validate_every: 3
    validation_size: 11
    save_every: 2
    keep: best
    kind: supervised
    model: guesser
    config:
      file: null
      changes:
        embedding_size: 8
        hidden_size: 12
        category_size: 6
        mlp_size: 10
    train:
    - player/training/games.jsonl
    valid:
    - player/training/games.jsonl
    status: null
    features: null
    unknown_rate: 0.01
    from_oracle: false
  questioner:
    steps: 6
    epochs: null
    batch_size: 4
    accumulation: 1
    optimizer:
      name: adam
      learning_rate: 0.001
      part_rates: {}
      weight_decay: 0.0
      clip: 5.0
      warmup: 0.0
      decay: 0.0
    log_every: 1
    validate_every: 3
    validation_size: 11
    save_every: 2
    keep: best
    kind: supervised
    model: questioner
    config:
      file: null
      changes:
        views:
        - tags
        embedding_size: 8
        context_size: 8
        hidden_size: 12
        max_question_length: 5
        dropout: 0.1
    train:
    - player/training/games.jsonl
    valid:
    - player/training/games.jsonl
    status: null
    features: null
    unknown_rate: 0.01
    from_oracle: false
  play:
    steps: 6
    epochs: null
    batch_size: 4
    accumulation: 1
    optimizer:
      name: adam
      learning_rate: 0.001
      part_rates: {}
      weight_decay: 0.0
      clip: 5.0
      warmup: 0.0
      decay: 0.0
    log_every: 1
    validate_every: 3
    validation_size: 11
    save_every: 2
    keep: best
    baseline_size: 100
    entropy_weight: 0.0
    kind: self_play
    train: scenes.json
    valid: scenes.json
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
    held_out: null
    max_questions: 5
    error_rate: 0.0
    together: []
    discriminator: null
    validate_with: oracle
init: null
paths: {}
seed: 0
mixed_precision: null
half: false
report_to: []
push_to_hub: false
hub_model_id: null
hub_private: false
