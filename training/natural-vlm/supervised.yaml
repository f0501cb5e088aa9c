# The adapter after supervised training on model-written conversations. The other recipes start from its output.
# The counts suit an hour on one core. The conversations that they leave out are for the judges and their calibration.
output: runs/natural-vlm/supervised
paths:
  data: data
  written: training/natural-vlm/data
stages:
  likelihood:
    kind: likelihood
    config: {file: hub_configs/natural-vlm.json}
    conversations:
      - {file: "${written}/captions.jsonl"}
      - {file: "${written}/openers.jsonl", count: 237}
      - {file: "${written}/topics.jsonl", count: 140}
      - {file: "${written}/contexts.jsonl", count: 110}
      - {file: "${written}/children.jsonl", count: 110}
      - {file: "${written}/talks.jsonl", count: 620}
      - {file: "${data}/album/written_questions.jsonl.gz", photos: "${data}", count: 24}
      - {file: "${data}/album/written_questions.jsonl.gz", skip: 24, count: 100}
    cache: runs/cache/descriptions
    epochs: 1
    batch_size: 8
    log_every: 5
    save_every: 10
    optimizer: {learning_rate: 1e-3, warmup: 0.05, decay: 0.6, clip: 1}
  particulars: # Captions in the base's own style, and longer answers.
    kind: likelihood
    conversations:
      - {file: "${written}/particulars.jsonl", count: 720}
      - {file: "${written}/long-talks.jsonl", count: 600}
      - {file: "${written}/topics.jsonl", skip: 110, count: 60}
      - {file: "${written}/contexts.jsonl", skip: 100, count: 55}
      - {file: "${written}/children.jsonl", skip: 110, count: 45}
      - {file: "${data}/album/written_questions.jsonl.gz", photos: "${data}", count: 12}
    cache: runs/cache/descriptions
    epochs: 1
    batch_size: 8
    log_every: 5
    save_every: 10
    optimizer: {learning_rate: 7e-4, warmup: 0.05, decay: 0.7, clip: 1}
