output: runs/natural/shipped
stages:
  vocabulary:
    kind: vocabulary
    questions:
    - data/vqg/coco_train_all.csv
    - data/vqg/flickr_train_all.csv
    - data/vqg/bing_train_all.csv
    scenes:
    - data/vqg/coco_objects.json.gz
    min_count: 4
    max_words: null
    detector: null
  concepts:
    kind: concepts
    config:
      file: hub_configs/natural-questioner.json
      changes: {}
    train:
    - questions: data/vqg/coco_train_all.csv
      annotations: data/vqg/coco_objects.json.gz
      detections: runs/cache/detected.json.gz
      threshold: 0.9
      features: runs/cache/siglip2.safetensors
      leave_out: []
      repeat: 1
    - questions: data/vqg/flickr_train_all.csv
      annotations: null
      detections: null
      threshold: null
      features: null
      leave_out: []
      repeat: 1
    - questions: data/vqg/bing_train_all.csv
      annotations: null
      detections: null
      threshold: null
      features: null
      leave_out: []
      repeat: 1
    count: 1000
  likelihood:
    steps: 2800
    epochs: null
    batch_size: 128
    accumulation: 1
    optimizer:
      name: adam
      learning_rate: 0.006
      part_rates: {}
      weight_decay: 0.1
      clip: 1.0
      warmup: 0.03
      decay: 0.6
    log_every: 20
    validate_every: 400
    validation_size: 2000
    save_every: 500
    keep: best
    train:
    - questions: data/vqg/coco_train_all.csv
      annotations: data/vqg/coco_objects.json.gz
      detections: runs/cache/detected.json.gz
      threshold: 0.9
      features: runs/cache/siglip2.safetensors
      leave_out: []
      repeat: 2
    - questions: data/vqg/flickr_train_all.csv
      annotations: null
      detections: null
      threshold: null
      features: null
      leave_out: []
      repeat: 1
    - questions: data/vqg/bing_train_all.csv
      annotations: null
      detections: null
      threshold: null
      features: null
      leave_out: []
      repeat: 1
    valid:
    - questions: data/vqg/coco_val_all.csv
      annotations: null
      detections: runs/cache/detected.json.gz
      threshold: 0.9
      features: runs/cache/siglip2.safetensors
      leave_out: []
      repeat: 1
    augment:
      missed_objects: 0.15
      no_objects: 0.1
      false_objects: 0.2
      no_features: 0.3
      unknown_rate: 0.01
      imagined_noise: 1.0
    criterion: loss
    decoder: beam
    kind: likelihood
    config: null
  static:
    steps: 1200
    epochs: null
    batch_size: 64
    accumulation: 1
    optimizer:
      name: adam
      learning_rate: 0.006
      part_rates: {}
      weight_decay: 0.1
      clip: 1.0
      warmup: 0.03
      decay: 0.6
    log_every: 20
    validate_every: 1200
    validation_size: 5000
    save_every: 500
    keep: best
    kind: static_discriminator
    config:
      file: hub_configs/natural-static-discriminator-small.json
      changes: {}
    train:
    - questions: data/vqg/coco_train_all.csv
      annotations: data/vqg/coco_objects.json.gz
      detections: runs/cache/detected.json.gz
      threshold: 0.9
      features: runs/cache/siglip2.safetensors
      leave_out: []
      repeat: 1
    valid:
    - questions: data/vqg/coco_val_all.csv
      annotations: data/vqg/coco_objects.json.gz
      detections: null
      threshold: null
      features: null
      leave_out: []
      repeat: 1
    descriptive:
    - questions: data/vqa/questions.json.gz
      annotations: data/vqa/coco_objects.json.gz
      detections: null
      threshold: null
      features: null
      leave_out:
      - data/vqg/coco_val_all.csv
      - data/vqg/coco_test_all.csv
      repeat: 1
    neighbours: 20
    mismatched: 0.5
    role: static_discriminator
  dynamic:
    steps: 600
    epochs: null
    batch_size: 64
    accumulation: 1
    optimizer:
      name: adam
      learning_rate: 0.006
      part_rates: {}
      weight_decay: 0.1
      clip: 1.0
      warmup: 0.03
      decay: 0.6
    log_every: 20
    validate_every: 500
    validation_size: 2000
    save_every: 500
    keep: best
    baseline_size: 100
    entropy_weight: 0.0
    train:
    - questions: data/vqg/coco_train_all.csv
      annotations: data/vqg/coco_objects.json.gz
      detections: runs/cache/detected.json.gz
      threshold: 0.9
      features: runs/cache/siglip2.safetensors
      leave_out: []
      repeat: 1
    - questions: data/vqg/flickr_train_all.csv
      annotations: null
      detections: null
      threshold: null
      features: null
      leave_out: []
      repeat: 1
    - questions: data/vqg/bing_train_all.csv
      annotations: null
      detections: null
      threshold: null
      features: null
      leave_out: []
      repeat: 1
    valid: []
    augment:
      missed_objects: 0.15
      no_objects: 0.1
      false_objects: 0.2
      no_features: 0.3
      unknown_rate: 0.01
      imagined_noise: 1.0
    criterion: cider
    decoder: beam
    kind: reinforce
    rewards:
      dynamic_discriminator:
        weight: 1.0
        use: null
        options: {}
        labelled: null
    rollouts: 0
    likelihood_weight: 0.0
    curriculum: null
    dynamic_config: null
    turns:
      warmup: 600
      generator: 4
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
      samples: 384
      candidates: 96
      beams: 16
      fluency: 0.03
      judges:
        static_discriminator: 0.3
        dynamic_discriminator: 0.2
  detector:
    kind: detector
    size: 288
init: null
paths:
  features: runs/cache/siglip2.safetensors
  detections: runs/cache/detected.json.gz
seed: 0
mixed_precision: bf16
half: true
report_to: []
push_to_hub: false
hub_model_id: null
hub_private: false
