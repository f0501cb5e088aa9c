# The shipped told judge, taught which follow-ups are still open. Run natural-vlm/veiled-losses first.
output: runs/natural-vlm/told
init: runs/natural-vlm/veiled-losses
half: true
stages:
  told:
    kind: told_judge
    goes_on: true
    talk: [training/natural-vlm/data/plain-talks.jsonl]
    steps: 260
    validation_size: 600
    keep: last
    optimizer: {learning_rate: 1.5e-3, clip: 1, warmup: 0.06, decay: 0.7}
