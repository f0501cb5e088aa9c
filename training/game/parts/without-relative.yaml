# seeing.yaml's player, with a Questioner that never learned relative questions.
output: runs/game/parts/without-relative
init: runs/game/seeing
mixed_precision: auto
stages:
  dialogues:
    kind: simulate
    scenes: data/scenes/train.json.gz
    file: ${output}/training/games.jsonl
    simulator: {asker: planning, relative: false, jitter: 0.01, answer_noise: 0.1, games_per_scene: 2}
  questioner:
    kind: supervised
    model: questioner
    config: {file: hub_configs/questioner-objects.json}
    train: ["${output}/training/games.jsonl"]
    status: null
    steps: 1000
    optimizer: {learning_rate: 4e-3, warmup: 0.02, decay: 0.6, clip: 1}
