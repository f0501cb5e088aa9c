output: runs/natural-vlm/shipped
stages:
  reinforce:
    conversations:
    - file: training/natural-vlm/data/particulars.jsonl
      photos: null
      skip: 0
      count: 720
    - file: training/natural-vlm/data/talks.jsonl
      photos: null
      skip: 660
      count: null
    valid_conversations: []
    alone: []
    cache: null
    steps: 44
    epochs: null
    batch_size: 6
    accumulation: 1
    optimizer:
      name: adam
      learning_rate: 5.0e-05
      part_rates:
        dynamic_discriminator: 0.003
      weight_decay: 0.0
      clip: 1.0
      warmup: 0.0
      decay: 0.0
    log_every: 4
    validate_every: 500
    validation_size: 2000
    save_every: 12
    keep: last
    baseline: leave_one_out
    baseline_size: 100
    kl_weight: 0.02
    entropy_weight: 0.0
    train: []
    valid: []
    augment:
      missed_objects: 0.0
      no_objects: 0.0
      false_objects: 0.0
      no_features: 0.0
      unknown_rate: 0.01
      imagined_noise: null
    criterion: cider
    decoder: beam
    kind: reinforce
    rewards:
      dynamic_discriminator:
        weight: 0.5
        use: null
        options: {}
        labelled: null
      static_discriminator:
        weight: 0.5
        use: null
        options: {}
        labelled: null
      fit_judge:
        weight: 1.0
        use: null
        options: {}
        labelled: null
    samples: 4
    rollouts: 0
    likelihood_weight: 0.0
    curriculum: null
    dynamic_config:
      file: null
      changes:
        reads_prompt: true
    turns:
      warmup: 12
      generator: 3
      discriminator: 1
    attributes:
      steps: 300
      epochs: null
      batch_size: 64
      accumulation: 1
      optimizer:
        name: adam
        learning_rate: 0.003
        part_rates: {}
        weight_decay: 0.0
        clip: 5.0
        warmup: 0.0
        decay: 0.0
      log_every: 20
      validate_every: 50
      validation_size: 2000
      save_every: 500
      keep: best
      config:
        file: null
        changes:
          views: []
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
      good_score: 0.48
      sameness: 0.7
      meanings: []
    calibration:
    - file: training/natural-vlm/data/graded.jsonl
      photos: null
      skip: 0
      count: 70
init: runs/natural-vlm/judges
paths:
  written: training/natural-vlm/data
seed: 0
mixed_precision: null
half: true
report_to: []
push_to_hub: false
hub_model_id: null
hub_private: null
