# The shipped `natural-vlm`: the judges, and the calibration of their scores. Run natural-vlm/supervised first.
output: runs/natural-vlm/shipped
init: runs/natural-vlm/supervised
mixed_precision: auto
half: true
stages:
  fit:
    kind: judge
    config: {changes: {reads_prompt: true}}
    conversations: [{file: training/natural-vlm/data/talks.jsonl}]
    misfits: 1
    steps: 500
