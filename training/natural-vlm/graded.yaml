# The adapter and its judge of fit, taught by grades of its own candidates. Run natural-vlm/attentive first.
# candidates.py wrote the candidates, in conversations that the adapter hadn't learned from. Two thirds of those in
# regraded-talks.jsonl are of the adapter as the first stage leaves it.
output: runs/natural-vlm/graded
init: runs/natural-vlm/attentive
paths:
  data: data
  written: training/natural-vlm/data
stages:
  ranking: &ranking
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
  ranking_again:
    <<: *ranking
    conversations:
      - {file: "${written}/regraded-talks.jsonl"}
      - {file: "${written}/graded-photos.jsonl", photos: "${data}", count: 40}
    optimizer: {learning_rate: 3e-4, warmup: 0.06, decay: 0.8, clip: 1}
  fit:
    kind: judge
    config: {changes: {base_layers: 16, dropout: 0.3}}
    conversations:
      - {file: "${written}/regraded-talks.jsonl"}
      - {file: "${written}/graded-photos.jsonl", photos: "${data}"}
    cache: runs/cache/descriptions
    misfits: 1
    steps: 700
    keep: last
    optimizer: {learning_rate: 3e-4, warmup: 0.05, decay: 0.8, clip: 1, weight_decay: 10}
