# The shipped `natural-vlm`: the calibration of its scores. Run natural-vlm/reinforce first.
# The shipped folder also holds the three classifiers of natural-vlm/told.
output: runs/natural-vlm/shipped
init: runs/natural-vlm/d1-d2-fit
half: true
paths:
  data: data
  written: training/natural-vlm/data
stages:
  selection:
    kind: selection
    selection: {width: 12, depth: 3, least: {screen: 0.5}, good_score: 0.42, falling: 0.8, sameness: 0.7}
    calibration: [{file: "${written}/plain-graded.jsonl", photos: "${data}", count: 50}]
    cache: runs/cache/descriptions
