output: halfway-game
stages:
  rl:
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
      brevity:
        use: tests.released.rewards:brevity
        weight: 2
        options:
          cost: 0.005
      decisive:
        use: tests.released.rewards:decisive
      kl: {}
    together:
    - guesser
    optimizer:
      part_rates:
        questioner: 0.01
        baseline: 0.1
    keep: last
init: player
