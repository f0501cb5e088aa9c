output: runs/natural-vlm/shipped
stages:
  selection:
    kind: selection
    selection:
      fluency: 0.1
      judges:
        fit_judge: 1.0
        static_discriminator: 0.3
        dynamic_discriminator: 0.1
      sureness: 0.0
      clarity: 0.0
      agreement: 0.0
      midpoint: null
      opening: null
      picked: null
      situated: null
      width: 8
      depth: 3
      least:
        screen: 0.5
      usual_log_prob: 0.0
      falling: 1.0
      good_score: 0.47
      invite_below: 0.36
      sameness: 0.7
      meanings: []
    calibration:
    - file: training/natural-vlm/data/calibration.jsonl
      photos: data
      skip: 0
      count: null
    cache: runs/cache/descriptions
init: runs/natural-vlm/situated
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
