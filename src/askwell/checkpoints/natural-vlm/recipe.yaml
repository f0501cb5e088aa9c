output: runs/natural-vlm/shipped
stages:
  selection:
    kind: selection
    selection:
      width: 12
      depth: 3
      fluency: 0.1
      judges:
        fit_judge: 1.0
        static_discriminator: 0.3
        dynamic_discriminator: 0.1
      least:
        screen: 0.5
      midpoint: null
      usual_log_prob: 0.0
      falling: 0.8
      good_score: 0.65
      sameness: 0.7
      meanings: []
    calibration:
    - file: training/natural-vlm/data/calibration.jsonl
      photos: data
      skip: 0
      count: null
    cache: runs/cache/descriptions
init: runs/natural-vlm/graded
paths:
  data: data
  written: training/natural-vlm/data
seed: 0
mixed_precision: null
half: true
report_to: []
push_to_hub: false
hub_model_id: null
hub_private: null
