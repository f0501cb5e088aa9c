# The adapter after supervised training on model-written conversations. The other recipes start from its output.
# The counts suit one slow core. With more time, remove them.
output: runs/natural-vlm/supervised
stages:
  likelihood:
    kind: likelihood
    config: {file: hub_configs/natural-vlm.json}
    conversations:
      - {file: training/natural-vlm/data/captions.jsonl}
      - {file: training/natural-vlm/data/openers.jsonl, count: 110}
      - {file: training/natural-vlm/data/topics.jsonl, count: 65}
      - {file: training/natural-vlm/data/contexts.jsonl, count: 35}
      - {file: training/natural-vlm/data/children.jsonl, count: 40}
      - {file: training/natural-vlm/data/talks.jsonl, count: 150}
    epochs: 1
    batch_size: 5
    log_every: 5
    save_every: 10
    optimizer: {learning_rate: 1e-3, warmup: 0.05, decay: 0.6, clip: 1}
