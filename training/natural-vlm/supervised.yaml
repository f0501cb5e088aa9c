# The adapter after supervised training, with the namer and the four judges. The other recipes start from its output.
output: runs/natural-vlm/supervised
mixed_precision: auto
stages:
  screen:
    kind: vlm_screen
    allowed: [age] # This screen sifts the lessons. shipped.yaml trains the one that users meet.
    train:
      - {questions: data/vqg/coco_train_all.csv, annotations: data/vqg/coco_objects.json.gz, count: 900}
      - {questions: data/vqg/flickr_train_all.csv, count: 400}
    written: {first: 400, follow_ups: 250}
    steps: 500
    validate_every: 500
    optimizer: &head {learning_rate: 2e-3, warmup: 0.05, decay: 0.6, clip: 1, weight_decay: 0.1}
  likelihood:
    kind: vlm_likelihood
    config:
      changes:
        base_model: HuggingFaceTB/SmolLM2-135M-Instruct
        layers: 15
    train:
      - &coco {questions: data/vqg/coco_train_all.csv, annotations: data/vqg/coco_objects.json.gz}
      - &flickr {questions: data/vqg/flickr_train_all.csv, count: 1200}
      - &bing {questions: data/vqg/bing_train_all.csv, count: 1200}
    written: &written {first: 1700, steered: 350, follow_ups: 1200}
    valid: [{questions: data/vqg/coco_val_all.csv, annotations: data/vqg/coco_objects.json.gz, count: 60}]
    epochs: 1
    batch_size: 10
    keep: last
    validate_every: 200
    save_every: 50
    optimizer: {learning_rate: 1e-3, warmup: 0.03, decay: 0.7, clip: 1}
  namer:
    kind: vlm_namer
    calibration: {questions: data/vqg/coco_train_all.csv, photos: data/photos, count: 120}
    detector: {id: facebook/detr-resnet-50, revision: 1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b, threshold: 0.9, preprocessing: {size: {shortest_edge: 288, longest_edge: 432}}}
    labels: data/vqg/coco_objects.json.gz
  static:
    kind: vlm_static_discriminator
    config: {changes: {gamma: 2, hidden_size: 64}}
    train: [*coco, *flickr]
    written: {first: 500, follow_ups: 300}
    descriptive: [data/vqa/questions.json.gz]
    leave_out: [data/vqg/coco_val_all.csv, data/vqg/coco_test_all.csv]
    count: 6000
    steps: 400
    optimizer: *head
  dynamic:
    kind: vlm_dynamic_discriminator
    config: {changes: {hidden_size: 64}}
    train: [{<<: *coco, count: 500}]
    steps: 100
    validate_every: 25
    optimizer: *head
  fit:
    kind: vlm_fit_judge
    train: [*coco, *flickr, *bing]
    written: {first: 2600, steered: 600, follow_ups: 1600}
    steps: 3000
    validate_every: 1000
    optimizer: *head
