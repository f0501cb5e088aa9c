output: player
stages:
  simulate:
    kind: simulate
    scenes: scenes.json
    file: ${output}/training/games.jsonl
    simulator:
      games: 16
  vocabulary:
    kind: vocabulary
    questions:
    - ${output}/training/games.jsonl
    - natural.csv
    scenes:
    - scenes.json
    min_count: 1
    detector:
      id: detector
      revision: null
      preprocessing: {}
      threshold: 0.0
  oracle:
    steps: 6
    batch_size: 4
    log_every: 1
    save_every: 2
    validate_every: 3
    validation_size: 11
    kind: supervised
    train: &id001
    - ${output}/training/games.jsonl
    valid: &id002
    - ${output}/training/games.jsonl
    status: null
    model: oracle
    config:
      changes: &id003
        embedding_size: 8
        hidden_size: 12
        category_size: 6
        mlp_size: 10
  guesser:
    steps: 6
    batch_size: 4
    log_every: 1
    save_every: 2
    validate_every: 3
    validation_size: 11
    kind: supervised
    train: *id001
    valid: *id002
    status: null
    model: guesser
    config:
      changes: *id003
  questioner:
    steps: 6
    batch_size: 4
    log_every: 1
    save_every: 2
    validate_every: 3
    validation_size: 11
    kind: supervised
    train: *id001
    valid: *id002
    status: null
    model: questioner
    config:
      changes:
        views:
        - tags
        embedding_size: 8
        context_size: 8
        hidden_size: 12
        max_question_length: 5
        dropout: 0.1
  play:
    steps: 6
    batch_size: 4
    log_every: 1
    save_every: 2
    validate_every: 3
    validation_size: 11
    kind: self_play
    train: scenes.json
    valid: scenes.json
    rewards:
      goal: {}
      progressive: {}
      informativeness: {}
