output: runs/game/vision
stages:
  reading:
    steps: 3000
    epochs: null
    batch_size: 64
    accumulation: 1
    optimizer:
      name: adam
      learning_rate: 0.002
      part_rates: {}
      weight_decay: 0.02
      clip: 2.0
      warmup: 0.03
      decay: 0.7
    log_every: 20
    validate_every: 1000
    validation_size: 1000
    save_every: 500
    keep: last
    kind: visual_reading
    questions: data/guesswhat/human_questions.txt
    descriptions: data/referring/wording.txt.gz
    text_encoder:
      id: sentence-transformers/all-MiniLM-L6-v2
      revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
    config:
      file: null
      changes: {}
    most_questions: 20000
    most_descriptions: 10000
    renamed: 6000
    typical_repeats: 1
  typical:
    steps: 800
    epochs: null
    batch_size: 64
    accumulation: 1
    optimizer:
      name: adam
      learning_rate: 0.0008
      part_rates: {}
      weight_decay: 0.02
      clip: 2.0
      warmup: 0.1
      decay: 0.7
    log_every: 20
    validate_every: 1000
    validation_size: 1000
    save_every: 500
    keep: last
    kind: visual_reading
    questions: data/guesswhat/human_questions.txt
    descriptions: data/referring/wording.txt.gz
    text_encoder:
      id: sentence-transformers/all-MiniLM-L6-v2
      revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
    config: null
    most_questions: 20000
    most_descriptions: 10000
    renamed: 6000
    typical_repeats: 9
  colours:
    steps: 300
    epochs: null
    batch_size: 128
    accumulation: 1
    optimizer:
      name: adam
      learning_rate: 0.03
      part_rates: {}
      weight_decay: 0.0
      clip: 5.0
      warmup: 0.0
      decay: 0.5
    log_every: 20
    validate_every: 500
    validation_size: 2000
    save_every: 500
    keep: best
    kind: visual_colours
    descriptions:
      scenes: data/referring/coco_objects.json.gz
      photos: data/referring/photos
      cache: runs/cache/appearance/referring.safetensors
      files:
      - data/referring/expressions.jsonl.gz
      - data/referring/attributes.jsonl.gz
      without:
      - refcocos
    image_text_model:
      id: google/siglip2-base-patch16-224
      revision: 75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2
    restraint: 0.001
  answers:
    steps: 800
    epochs: null
    batch_size: 256
    accumulation: 1
    optimizer:
      name: adam
      learning_rate: 0.02
      part_rates: {}
      weight_decay: 0.0
      clip: 5.0
      warmup: 0.0
      decay: 0.5
    log_every: 20
    validate_every: 500
    validation_size: 10000
    save_every: 500
    keep: last
    kind: visual_answers
    dialogues: data/guesswhat/human_dialogues.jsonl
    scenes: data/scenes/train.json.gz
    descriptions:
      scenes: data/referring/coco_objects.json.gz
      photos: data/referring/photos
      cache: runs/cache/appearance/referring.safetensors
      files:
      - data/referring/expressions.jsonl.gz
      without:
      - refcocos
    most_scenes: 6000
    restraint: 0.001
  hints:
    steps: 1400
    epochs: null
    batch_size: 64
    accumulation: 1
    optimizer:
      name: adam
      learning_rate: 0.01
      part_rates: {}
      weight_decay: 0.05
      clip: 5.0
      warmup: 0.0
      decay: 0.7
    log_every: 20
    validate_every: 500
    validation_size: 2000
    save_every: 500
    keep: last
    kind: visual_hints
    descriptions:
      scenes: data/referring/coco_objects.json.gz
      photos: data/referring/photos
      cache: runs/cache/appearance/referring.safetensors
      files:
      - data/referring/expressions.jsonl.gz
      without:
      - refcocos
    config:
      file: null
      changes: {}
    restraint: 0.001
  imitation:
    steps: 250
    epochs: null
    batch_size: 8
    accumulation: 1
    optimizer:
      name: adam
      learning_rate: 0.01
      part_rates: {}
      weight_decay: 0.0
      clip: 1.0
      warmup: 0.05
      decay: 0.6
    log_every: 20
    validate_every: 500
    validation_size: 500
    save_every: 500
    keep: last
    train: data/scenes/train.json.gz
    valid: data/scenes/valid.json.gz
    photographed:
      scenes: data/referring/coco_objects.json.gz
      photos: data/referring/photos
      cache: runs/cache/appearance/referring.safetensors
    photo_share: 0.3
    most_scenes: 4000
    games_per_scene: 1
    max_questions: 5
    error_rate: 0.03
    kind: visual_imitation
    config:
      file: null
      changes: {}
    temperature: 0.1
  reinforce:
    steps: 300
    epochs: null
    batch_size: 12
    accumulation: 1
    optimizer:
      name: adam
      learning_rate: 0.002
      part_rates:
        baseline: 0.01
      weight_decay: 0.0
      clip: 1.0
      warmup: 0.1
      decay: 0.5
    log_every: 20
    validate_every: 150
    validation_size: 500
    save_every: 50
    keep: last
    baseline_size: 100
    entropy_weight: 0.0
    train: data/scenes/train.json.gz
    valid: data/scenes/valid.json.gz
    photographed:
      scenes: data/referring/coco_objects.json.gz
      photos: data/referring/photos
      cache: runs/cache/appearance/referring.safetensors
    photo_share: 0.3
    most_scenes: 4000
    games_per_scene: 4
    max_questions: 5
    error_rate: 0.03
    kind: visual_self_play
    rewards:
      goal:
        weight: 1.0
        use: null
        options: {}
      progressive:
        weight: 1.0
        use: null
        options: {}
      informativeness:
        weight: 1.0
        use: null
        options: {}
  finder:
    steps: 2000
    epochs: null
    batch_size: 4
    accumulation: 1
    optimizer:
      name: adam
      learning_rate: 0.005
      part_rates: {}
      weight_decay: 0.0
      clip: 1.0
      warmup: 0.03
      decay: 0.7
    log_every: 20
    validate_every: 500
    validation_size: 2000
    save_every: 500
    keep: best
    kind: finder
    config:
      file: hub_configs/finder.json
      changes: {}
    train: data/scenes/train.json.gz
    valid: data/scenes/valid.json.gz
    photos: data/photos
    max_photos: 260
    max_valid_photos: 30
    weakening: 2.0
init: null
paths:
  data: data
  cache: runs/cache/appearance
seed: 0
mixed_precision: null
half: true
report_to: []
push_to_hub: false
hub_model_id: null
hub_private: false
