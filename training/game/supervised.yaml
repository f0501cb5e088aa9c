# Row 1, and the start of the other five: all three models, trained on the dialogues of dialogues.yaml.
output: runs/game/supervised
mixed_precision: auto
paths:
  dialogues: runs/game/dialogues
stages:
  vocabulary:
    kind: vocabulary
    questions: ["${dialogues}/train.jsonl"]
    scenes: [data/scenes/train.json.gz]
    max_words: 1000
  oracle: &supervised
    kind: supervised
    model: oracle
    config: {file: hub_configs/oracle-small.json}
    train: ["${dialogues}/train.jsonl"]
    valid: ["${dialogues}/valid.jsonl"]
    status: null # A simulated game fails when it ends early, not because someone erred.
    steps: 2500
    batch_size: 128
    optimizer: {learning_rate: 4e-3, warmup: 0.02, decay: 0.6, clip: 1}
  # The paper's flat Guesser learns positions too slowly for this budget: see parts/flat-guesser.yaml.
  guesser:
    <<: *supervised
    model: guesser
    config: {file: hub_configs/guesser-belief-small.json}
    from_oracle: true
    steps: 150
    optimizer: {learning_rate: 2e-4, warmup: 0.1, decay: 0.5, clip: 1}
  questioner:
    <<: *supervised
    model: questioner
    config: {file: hub_configs/questioner-small.json}
    steps: 1200
    validate_every: 300
