output: runs/natural-vlm/shipped
stages:
  reinforce:
    steps: 40
    epochs: null
    batch_size: 6
    accumulation: 1
    optimizer:
      name: adam
      learning_rate: 0.0001
      part_rates: {}
      weight_decay: 0.0
      clip: 1.0
      warmup: 0.1
      decay: 0.3
    log_every: 5
    validate_every: 500
    validation_size: 2000
    save_every: 10
    keep: last
    baseline_size: 100
    entropy_weight: 0.0
    train:
    - questions: data/vqg/coco_train_all.csv
      annotations: data/vqg/coco_objects.json.gz
      photos: null
      count: 400
      verbatim: false
      generic: 0.35
      false_words: 0.1
      steered: 0.08
    alone: []
    written:
      first: 300
      steered: 0
      follow_ups: 0
    valid:
    - questions: data/vqg/coco_val_all.csv
      annotations: data/vqg/coco_objects.json.gz
      photos: null
      count: 140
      verbatim: false
      generic: 0.35
      false_words: 0.1
      steered: 0.08
    teaching:
      words: null
      questions: null
      dialogues: null
      screen: null
      meanings: null
    kind: vlm_reinforce
    rewards:
      dynamic_discriminator:
        weight: 1.0
        use: null
        options: {}
      static_discriminator:
        weight: 1.0
        use: null
        options: {}
      fit_judge:
        weight: 1.0
        use: null
        options: {}
      kl:
        weight: 0.005
        use: null
        options: {}
    samples: 4
    likelihood_weight: 2.0
    kept:
      first: 0
      steered: 30
      follow_ups: 90
  follow_ups:
    steps: null
    epochs: 1.0
    batch_size: 10
    accumulation: 1
    optimizer:
      name: adam
      learning_rate: 0.0004
      part_rates: {}
      weight_decay: 0.0
      clip: 1.0
      warmup: 0.1
      decay: 0.7
    log_every: 20
    validate_every: 500
    validation_size: 2000
    save_every: 50
    keep: best
    train:
    - questions: data/vqg/coco_train_all.csv
      annotations: data/vqg/coco_objects.json.gz
      photos: null
      count: 600
      verbatim: false
      generic: 0.35
      false_words: 0.1
      steered: 0.08
    alone: []
    written:
      first: 150
      steered: 120
      follow_ups: 680
    valid: []
    teaching:
      words: null
      questions: null
      dialogues: training/natural-vlm/dialogues.yml
      screen: null
      meanings: null
    kind: vlm_likelihood
    config: null
  screen:
    steps: 700
    epochs: null
    batch_size: 64
    accumulation: 1
    optimizer:
      name: adam
      learning_rate: 0.002
      part_rates: {}
      weight_decay: 0.1
      clip: 1.0
      warmup: 0.05
      decay: 0.6
    log_every: 20
    validate_every: 700
    validation_size: 2000
    save_every: 500
    keep: best
    train:
    - questions: data/vqg/coco_train_all.csv
      annotations: data/vqg/coco_objects.json.gz
      photos: null
      count: 900
      verbatim: false
      generic: 0.35
      false_words: 0.1
      steered: 0.08
    - questions: data/vqg/flickr_train_all.csv
      annotations: null
      photos: null
      count: 400
      verbatim: false
      generic: 0.35
      false_words: 0.1
      steered: 0.08
    alone: []
    written:
      first: 900
      steered: 0
      follow_ups: 400
    valid: []
    teaching:
      words: null
      questions: null
      dialogues: null
      screen: null
      meanings: null
    config:
      file: null
      changes: {}
    kind: vlm_screen
    allowed: []
  selection:
    kind: vlm_selection
    selection:
      width: 24
      depth: 3
      fluency: 0.1
      judges:
        fit_judge: 1.0
        static_discriminator: 0.3
        dynamic_discriminator: 0.1
      least:
        screen: 0.5
        fit_judge: 0.4
      sameness: 0.6
      meanings: []
      falling: 0.8
      good_score: 0.45
    teaching:
      words: null
      questions: null
      dialogues: null
      screen: null
      meanings: null
init: runs/natural-vlm/supervised
paths: {}
seed: 0
mixed_precision: auto
half: true
report_to: []
push_to_hub: false
hub_model_id: null
hub_private: false
