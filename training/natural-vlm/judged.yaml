# The judge of fit, taught by grades of the adapter's candidates and the repertoire's. Run natural-vlm/probe first.
output: runs/natural-vlm/judged
init: runs/natural-vlm/probe
paths:
  data: data
  written: training/natural-vlm/data
stages:
  fit:
    kind: judge
    config: null
    conversations:
      - {file: "${written}/curious-graded-talks.jsonl"}
      - {file: "${written}/curious-graded-photos.jsonl", photos: "${data}"}
    cache: runs/cache/descriptions
    steps: 400
    keep: last
    optimizer: {learning_rate: 2e-4, warmup: 0.05, decay: 0.8, clip: 1, weight_decay: 5}
