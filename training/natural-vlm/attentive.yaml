# The adapter, taught to ask for the missing piece of a story, and about a photo's action and setting.
# Run natural-vlm/reinforce first.
output: runs/natural-vlm/attentive
init: runs/natural-vlm/d1-d2-fit
paths:
  written: training/natural-vlm/data
stages:
  attentive:
    kind: likelihood
    conversations:
      - {file: "${written}/attentive-talks.jsonl"}
      - {file: "${written}/attentive-openers.jsonl"}
    epochs: 1
    batch_size: 8
    log_every: 5
    save_every: 10
    optimizer: {learning_rate: 8e-4, warmup: 0.04, decay: 0.6, clip: 1}
