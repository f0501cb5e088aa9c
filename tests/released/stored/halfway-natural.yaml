output: halfway-natural
stages:
  rl:
    steps: 6
    batch_size: 4
    log_every: 1
    save_every: 2
    validate_every: 3
    validation_size: 11
    kind: reinforce
    train: &id001
    - questions: natural.csv
      annotations: scenes.json
    valid: *id001
    rollouts: 2
    likelihood_weight: 0.1
    rewards:
      brevity:
        use: tests.released.rewards:brevity
        weight: 2
        options:
          cost: 0.005
      dynamic_discriminator: {}
      cider: {}
    dynamic_config:
      changes:
        embedding_size: 8
        hidden_size: 8
    turns:
      warmup: 1
      generator: 2
      discriminator: 1
    keep: last
init: player
