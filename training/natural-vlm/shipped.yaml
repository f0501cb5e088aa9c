# The shipped `natural-vlm`. Run natural-vlm/supervised first.
extends: reinforce.yaml
output: runs/natural-vlm/shipped
half: true
stages:
  selection:
    kind: vlm_selection
