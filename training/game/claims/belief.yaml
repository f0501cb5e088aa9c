# The start of flat.yaml, with our belief Guesser in place of the paper's.
output: runs/game/claims/belief
init: runs/game/claims/flat
mixed_precision: auto
stages:
  guesser:
    kind: supervised
    model: guesser
    config: {changes: {embedding_size: 32, hidden_size: 64, category_size: 32, mlp_size: 128, tracker: bayes}}
    from_oracle: true
    train: [runs/game/claims/dialogues/train.jsonl]
    valid: [runs/game/claims/dialogues/valid.jsonl]
    status: null
    steps: 100
    optimizer: {learning_rate: 2e-4, warmup: 0.1, decay: 0.5, clip: 1}
