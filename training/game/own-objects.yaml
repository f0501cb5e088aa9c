# From your own COCO or YOLO annotations to a player that sees the objects, tracks a belief and plans:
#   askwell train game/own-objects paths.scenes=ANNOTATIONS output=my-player
output: runs/game/own-objects
paths:
  scenes: annotations.json
  planned: ${output}/training/planned/games.jsonl
  varied: ${output}/training/varied/games.jsonl
stages:
  planned:
    kind: simulate
    scenes: ${scenes}
    file: ${planned}
    simulator: {asker: planning, jitter: 0.01, answer_noise: 0.1, games: 30000}
  varied:
    kind: simulate
    scenes: ${scenes}
    file: ${varied}
    simulator: {asker: planning, jitter: 0.01, temperature: 0.3, exploration: 0.25, confidence: 0.995, games: 50000}
  vocabulary:
    kind: vocabulary
    questions: ["${planned}", "${varied}"]
    scenes: ["${scenes}"]
  oracle: &supervised
    kind: supervised
    model: oracle
    config: {file: hub_configs/oracle-relations.json}
    train: ["${varied}"]
    status: null
    steps: 2000
    optimizer: {learning_rate: 4e-3, warmup: 0.02, decay: 0.6, clip: 1}
  guesser:
    <<: *supervised
    model: guesser
    config: {file: hub_configs/guesser-belief.json}
    from_oracle: true
    train: ["${planned}"]
    steps: 100
    optimizer: {learning_rate: 1e-4, warmup: 0.1, decay: 0.5, clip: 1}
  questioner:
    <<: *supervised
    model: questioner
    config: {file: hub_configs/questioner-objects.json}
    train: ["${planned}"]
    steps: 1000
