# The supervised start of one seed with our additions: the belief Guesser, and the fields that the paper's models lack.
extends: flat.yaml
output: runs/game/claims/belief
stages:
  oracle:
    config: {changes: &listener {embedding_size: 32, hidden_size: 64, category_size: 32, mlp_size: 64, position_bins: 12, gated: true}}
    steps: 2500
  guesser:
    config: {changes: {<<: *listener, tracker: bayes}}
    from_oracle: true
    forget_bias: 0
    steps: 100
    batch_size: 64
    optimizer: {learning_rate: 2e-4, warmup: 0.1}
  questioner:
    config: {changes: {hidden_size: 64, copy_labels: true, coverage: true}}
    forget_bias: 0
    steps: 1000
