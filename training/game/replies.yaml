# The reply reader of `game-vision`, alone. docs/replies.md has the method, and benchmarks/replies.py measures it.
output: runs/game/replies
half: true
mixed_precision: auto
paths:
  data: data
stages:
  replies:
    kind: reply_reader
    answers: ${data}/requests/replies.jsonl.gz
    requests: ${data}/requests/requests.jsonl.gz
    config: {changes: {adapted_layers: 4, dropout: 0}}
    held_out: 0.08
    batch_size: 20
    steps: 1100
    validate_every: 550
    optimizer: {learning_rate: 0.003, clip: 1, warmup: 0.04, decay: 0.6}
