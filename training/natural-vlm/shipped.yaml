# The shipped `natural-vlm`: the calibration of its scores. Run natural-vlm/children first.
# The shipped folder also holds the three classifiers of natural-vlm/whole-answers.
output: runs/natural-vlm/shipped
init: runs/natural-vlm/children
half: true
paths:
  data: data
  written: training/natural-vlm/data
stages:
  selection:
    kind: selection
    selection: {width: 8, depth: 3, least: {screen: 0.5}, good_score: 0.47, falling: 1, invite_below: 0.36, sameness: 0.7}
    calibration: [{file: "${written}/calibration.jsonl", photos: "${data}"}]
    cache: runs/cache/descriptions
