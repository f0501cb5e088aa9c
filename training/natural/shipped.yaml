# The shipped `natural` checkpoint. It sees detected objects, and SigLIP2's features as words.
# First fill the two caches, as docs/reproducing-natural-questions.md shows.
output: runs/natural/shipped
mixed_precision: auto
half: true
paths:
  features: runs/cache/siglip2.safetensors
  detections: runs/cache/detected.json.gz
stages:
  vocabulary:
    kind: vocabulary
    questions: [data/vqg/coco_train_all.csv, data/vqg/flickr_train_all.csv, data/vqg/bing_train_all.csv]
    scenes: [data/vqg/coco_objects.json.gz]
    min_count: 4
  concepts:
    kind: concepts
    config: {file: hub_configs/natural-questioner.json}
    train:
      - &coco
        questions: data/vqg/coco_train_all.csv
        annotations: data/vqg/coco_objects.json.gz
        detections: ${detections}
        threshold: 0.9
        features: ${features}
      - &flickr {questions: data/vqg/flickr_train_all.csv}
      - &bing {questions: data/vqg/bing_train_all.csv}
    count: 1000
  likelihood:
    kind: likelihood
    train: [{<<: *coco, repeat: 2}, *flickr, *bing]
    valid: &photos [{questions: data/vqg/coco_val_all.csv, detections: "${detections}", threshold: 0.9, features: "${features}"}]
    augment: &augment {missed_objects: 0.15, no_objects: 0.1, false_objects: 0.2, no_features: 0.3, imagined_noise: 1}
    criterion: loss
    steps: 2800
    batch_size: 128
    validate_every: 400
    optimizer: {learning_rate: 6e-3, warmup: 0.03, decay: 0.6, clip: 1, weight_decay: 0.1}
  static:
    kind: static_discriminator
    config: {file: hub_configs/natural-static-discriminator-small.json}
    train: [*coco]
    valid: [{questions: data/vqg/coco_val_all.csv, annotations: data/vqg/coco_objects.json.gz}]
    descriptive:
      - questions: data/vqa/questions.json.gz
        annotations: data/vqa/coco_objects.json.gz
        leave_out: [data/vqg/coco_val_all.csv, data/vqg/coco_test_all.csv]
    mismatched: 0.5
    steps: 1200
    validate_every: 1200
    validation_size: 5000
    optimizer: {learning_rate: 6e-3, warmup: 0.03, decay: 0.6, clip: 1, weight_decay: 0.1}
  dynamic: # D1 learns alone here. It has a say in the selection, and the Questioner stays as it is.
    kind: reinforce
    train: [*coco, *flickr, *bing]
    augment: *augment
    rewards: {dynamic_discriminator: {}}
    turns: {warmup: 600}
    steps: 600
    optimizer: {learning_rate: 6e-3, warmup: 0.03, decay: 0.6, clip: 1, weight_decay: 0.1}
  selection:
    kind: selection
    selection: {samples: 384, fluency: 0.03, judges: {static_discriminator: 0.3, dynamic_discriminator: 0.2}}
  detector: # Smaller than in training, to keep a photo under a second on two slow cores; see docs/performance.md.
    kind: detector
    size: 288
