# The supervised adapter, taught plainer questions: it makes fewer mistakes in those. Run natural-vlm/supervised first.
output: runs/natural-vlm/plain
init: runs/natural-vlm/supervised
paths:
  data: data
  written: training/natural-vlm/data
stages:
  plain:
    kind: likelihood
    conversations:
      - {file: "${written}/plain-talks.jsonl", count: 560}
      - {file: "${written}/plain-openers.jsonl", count: 560}
      - {file: "${written}/plain-photos.jsonl", photos: "${data}"}
      - {file: "${written}/topics.jsonl", skip: 130, count: 50}
    cache: runs/cache/descriptions
    epochs: 1
    batch_size: 8
    log_every: 5
    save_every: 10
    optimizer: {learning_rate: 7e-4, warmup: 0.05, decay: 0.7, clip: 1}
