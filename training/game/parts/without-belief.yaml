# seeing.yaml's player, with the paper's flat Guesser. That one is given the objects' ranks too.
extends: ../seeing.yaml
output: runs/game/parts/without-belief
init: runs/game/seeing
stages:
  vocabulary: null
  oracle: null
  guesser:
    config: {file: hub_configs/guesser-small.json, changes: {relations: true}}
    from_oracle: false
    steps: 1500
    optimizer: {learning_rate: 4e-3, warmup: 0.02, decay: 0.6}
  questioner: null
