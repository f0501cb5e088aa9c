# seeing.yaml's player after self-play, in which all three models go on learning.
output: runs/game/parts/seeing-together
init: runs/game/seeing
mixed_precision: auto
stages:
  reinforce:
    kind: self_play
    train: data/scenes/train.json.gz
    valid: data/scenes/valid.json.gz
    rewards: {goal: {}, progressive: {}, kl: {weight: 0.02}}
    together: [guesser, oracle]
    error_rate: 0.1
    validate_with: scripted
    steps: 400
    optimizer: {learning_rate: 5e-4, part_rates: {guesser: 1e-4, oracle: 1e-4}, warmup: 0.05, decay: 0.4}
    validate_every: 200
