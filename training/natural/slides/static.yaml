# D2 as the slides have it: natural against descriptive, and never a question with another image.
extends: ../static.yaml
output: runs/natural/slides/static
init: runs/natural/slides/im2seq
stages:
  static: {mismatched: 0, steps: 600, validate_every: 600}
