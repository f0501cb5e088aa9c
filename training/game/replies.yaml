# The reply reader of `game-vision`, alone. docs/replies.md has the method, and benchmarks/replies.py measures it.
output: runs/game/replies
half: true
paths:
  data: data
stages:
  replies:
    kind: reply_reader
    answers: ${data}/requests/replies.jsonl.gz
    requests: ${data}/requests/requests.jsonl.gz
    descriptions: ${data}/referring/wording.txt.gz
    held_out: 0.08
    batch_size: 64
    steps: 1200
    validate_every: 600
    save_every: 300
    keep: last
    optimizer: {learning_rate: 0.004, clip: 1, warmup: 0.03, decay: 0.6}
