# The adapter and its judge of fit, taught by grades of its own candidates. Run natural-vlm/attentive first.
# candidates.py wrote the candidates, in conversations that the adapter hadn't learned from.
output: runs/natural-vlm/graded
init: runs/natural-vlm/attentive
paths:
  data: data
  written: training/natural-vlm/data
stages:
  ranking:
    kind: ranking
    conversations:
      - {file: "${written}/graded-talks.jsonl"}
      - {file: "${written}/graded-photos.jsonl", photos: "${data}"}
    cache: runs/cache/descriptions
    epochs: 1
    batch_size: 4
    log_every: 5
    save_every: 10
    optimizer: {learning_rate: 4e-4, warmup: 0.06, decay: 0.7, clip: 1}
