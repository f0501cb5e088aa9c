# The adapter, taught to ask what belongs to each kind of thing. Run natural-vlm/graded first.
# The conversations and the children's openers keep it from forgetting those.
output: runs/natural-vlm/curious
init: runs/natural-vlm/graded
paths:
  written: training/natural-vlm/data
stages:
  curious:
    kind: likelihood
    conversations:
      - {file: "${written}/curious-openers.jsonl"}
      - {file: "${written}/attentive-talks.jsonl", count: 110}
      - {file: "${written}/children.jsonl", count: 60}
      - {file: "${written}/contexts.jsonl", count: 50}
    epochs: 1
    batch_size: 12
    log_every: 5
    save_every: 10
    optimizer: {learning_rate: 7e-4, warmup: 0.04, decay: 0.6, clip: 1}
