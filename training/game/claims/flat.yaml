# The supervised start of one seed: the three models of Zhang et al., with nothing of ours, at sizes for a CPU.
output: runs/game/claims/flat
paths:
  dialogues: runs/game/claims/dialogues
stages:
  vocabulary:
    kind: vocabulary
    questions: ["${dialogues}/train.jsonl"]
    scenes: [data/scenes/train.json.gz]
    max_words: 300
  oracle: &supervised
    kind: supervised
    model: oracle
    config: {changes: {embedding_size: 32, hidden_size: 64, category_size: 32, mlp_size: 128}}
    train: ["${dialogues}/train.jsonl"]
    valid: ["${dialogues}/valid.jsonl"]
    status: null # A simulated game fails when it ends early, not because someone erred.
    steps: 1500
    validate_every: 1500
    optimizer: {learning_rate: 1e-2, warmup: 0.02, decay: 0.5, clip: 1}
  # It learns categories at once, and positions only after a long plateau, which a larger LSTM and forget_bias shorten.
  guesser:
    <<: *supervised
    model: guesser
    config: {changes: {embedding_size: 32, hidden_size: 128, category_size: 16, mlp_size: 128}}
    forget_bias: 1
    steps: 2200
    batch_size: 128
    optimizer: {learning_rate: 5e-3, warmup: 0.02, decay: 0.5, clip: 1}
  questioner:
    <<: *supervised
    model: questioner
    config: {changes: {views: [tags], embedding_size: 32, context_size: 64, hidden_size: 64}}
    forget_bias: 1
    steps: 2000
