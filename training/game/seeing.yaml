# A player that sees the objects, tracks a belief and plans. It needs dialogues.yaml and seeing-dialogues.yaml.
output: runs/game/seeing
mixed_precision: auto
paths:
  scenes: data/scenes/train.json.gz
  planned: runs/game/seeing-dialogues/planned
  varied: runs/game/seeing-dialogues/varied
  person: runs/game/dialogues
stages:
  vocabulary:
    kind: vocabulary
    questions: ["${varied}-train.jsonl", "${person}/train.jsonl"]
    scenes: ["${scenes}"]
    max_words: 600
  # The person-like dialogues teach it people's wording.
  oracle:
    kind: supervised
    model: oracle
    config: {file: hub_configs/oracle-relations.json}
    train: ["${varied}-train.jsonl", "${varied}-train.jsonl", "${person}/train.jsonl"]
    valid: ["${varied}-valid.jsonl"]
    status: null
    steps: 4000
    batch_size: 128
    optimizer: {learning_rate: 4e-3, warmup: 0.02, decay: 0.6, clip: 1}
  guesser:
    kind: supervised
    model: guesser
    config: {file: hub_configs/guesser-belief.json}
    from_oracle: true
    train: ["${planned}-train.jsonl"]
    valid: ["${planned}-valid.jsonl"]
    status: null
    steps: 200
    batch_size: 128
    optimizer: {learning_rate: 1e-4, warmup: 0.1, decay: 0.5, clip: 1}
  questioner:
    kind: supervised
    model: questioner
    config: {file: hub_configs/questioner-objects.json}
    train: ["${planned}-train.jsonl"]
    valid: ["${planned}-valid.jsonl"]
    status: null
    steps: 2000
    batch_size: 64
    optimizer: {learning_rate: 4e-3, warmup: 0.02, decay: 0.6, clip: 1}
